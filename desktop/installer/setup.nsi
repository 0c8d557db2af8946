; The Windows setup. It installs for one person, so it needs no administrator. That person's words
; and indexes are in another folder, which neither it nor the uninstaller touches.

!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode ; runs under a Wine with no 32-bit half, but not every NSIS can make it
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define REGISTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fewkeys"

Name Fewkeys
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Fewkeys"
InstallDirRegKey HKCU "${REGISTRY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
BrandingText "Fewkeys ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "Fewkeys setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"
VIAddVersionKey ProductName Fewkeys
VIAddVersionKey ProductVersion "${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "Fewkeys suggests the next word, so that you write with fewer keys.$\n$\nIt will be installed for you alone. If you have used it before, your words and indexes stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\fewkeys-desktop.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Fewkeys will be removed. Your words and indexes will be kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. Removing its files would lose its text.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Fewkeys is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro RemovePrograms
  !insertmacro WaitUntilClosed fewkeys-desktop.exe
  !insertmacro WaitUntilClosed fewkeys.exe
  ${If} ${FileExists} "$INSTDIR\_internal\fewkeys_assets\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\fewkeys-desktop.exe"
  Delete "$INSTDIR\fewkeys.exe"
!macroend

Section
  !insertmacro RemovePrograms ; an older version's modules must not mix with this one's
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where files are first saved
  CreateShortcut "$SMPROGRAMS\Fewkeys.lnk" "$INSTDIR\fewkeys-desktop.exe"

  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${REGISTRY}" EstimatedSize $0
  WriteRegDWORD HKCU "${REGISTRY}" NoModify 1
  WriteRegDWORD HKCU "${REGISTRY}" NoRepair 1
  WriteRegStr HKCU "${REGISTRY}" DisplayIcon "$INSTDIR\fewkeys-desktop.exe"
  WriteRegStr HKCU "${REGISTRY}" DisplayName Fewkeys
  WriteRegStr HKCU "${REGISTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${REGISTRY}" Publisher "The Fewkeys authors"
  WriteRegStr HKCU "${REGISTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegStr HKCU "${REGISTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  !insertmacro RemovePrograms
  Delete "$SMPROGRAMS\Fewkeys.lnk"
  DeleteRegKey HKCU "${REGISTRY}"
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" Fewkeys ; start at log-in
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
