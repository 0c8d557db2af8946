import pytest

from fewkeys.everywhere.backend import Role
from fewkeys_desktop.backends.windows import roles
from fewkeys_desktop.backends.windows.roles import ControlType, Element

BUTTON, COMBO_BOX = 50000, 50003
TEXTAREA = Element(ControlType.EDIT, "", "readonly=false;multiline=true", False, True, False)
DOCUMENT = Element(ControlType.DOCUMENT, has_text_pattern=True)


def never_asked():
    raise AssertionError("the text pattern was touched")


@pytest.mark.parametrize(
    ("element", "role"),
    [
        (TEXTAREA, Role.PROSE),
        (TEXTAREA._replace(control_type=ControlType.GROUP), Role.PROSE),
        (TEXTAREA._replace(is_password=True), Role.PASSWORD),
        (TEXTAREA._replace(aria_properties="multiline=false"), Role.LINE),
        (TEXTAREA._replace(aria_properties=""), Role.LINE),
        (TEXTAREA._replace(aria_properties="", control_type=COMBO_BOX), Role.LINE),
        (TEXTAREA._replace(class_name="xterm-helper-textarea"), Role.TERMINAL),
        (TEXTAREA._replace(is_read_only=True), Role.NOT_EDITABLE),
        (TEXTAREA._replace(has_text_pattern=False), Role.NO_TEXT),
        (DOCUMENT._replace(is_read_only=True), Role.NOT_EDITABLE),
        (DOCUMENT._replace(is_password=True), Role.PASSWORD),
        (DOCUMENT._replace(class_name="TermControl"), Role.TERMINAL),
        (Element(ControlType.EDIT, has_text_pattern=True), Role.LINE),
        (Element(ControlType.PANE), Role.NO_TEXT),
        (Element(BUTTON), Role.NOT_EDITABLE),
    ],
)
def test_an_element_is_judged_by_its_properties(element, role):
    assert roles.classify_element(element, never_asked) == role


@pytest.mark.parametrize(
    "element", [DOCUMENT, Element(ControlType.EDIT, has_text_pattern=True, window_class="_WwG")]
)
@pytest.mark.parametrize(
    ("is_read_only", "role"), [(False, Role.PROSE), (True, Role.NOT_EDITABLE), (None, Role.UNKNOWN)]
)
def test_a_document_with_no_value_is_judged_at_its_caret(element, is_read_only, role):
    assert roles.classify_element(element, lambda: is_read_only) == role


@pytest.mark.parametrize(
    ("style", "role"),
    [
        (0, Role.LINE),
        (roles.ES_MULTILINE, Role.PROSE),
        (roles.ES_MULTILINE | roles.ES_PASSWORD, Role.PASSWORD),
        (roles.ES_MULTILINE | roles.ES_READONLY, Role.NOT_EDITABLE),
    ],
)
def test_an_edit_control_is_judged_by_its_style(style, role):
    assert roles.classify_edit_control(style) == role


def test_edit_controls_are_known_by_their_class():
    known = "Edit RICHEDIT50W RichEditD2DPT TRichEdit WindowsForms10.EDIT.app.0.1".split()
    assert list(filter(roles.is_edit_control, [*known, "Editor", "Scintilla", "_WwG"])) == known


@pytest.mark.parametrize(
    ("program", "window_class", "is_terminal"),
    [
        ("cmd", "ConsoleWindowClass", True),
        ("windowsterminal", "CASCADIA_HOSTING_WINDOW_CLASS", True),
        ("git-bash", "mintty", True),
        ("renamed", "PuTTY", True),
        ("alacritty", "Window Class", True),
        ("mattermost", "Chrome_WidgetWin_1", False),
    ],
)
def test_terminals(program, window_class, is_terminal):
    assert roles.is_terminal(program, window_class) == is_terminal


@pytest.mark.parametrize(
    ("program", "window_class", "is_shell"),
    [
        ("explorer", "Shell_TrayWnd", True),
        ("explorer", "Progman", True),
        ("explorer", "XamlExplorerHostIslandWindow", True),
        ("startmenuexperiencehost", "Windows.UI.Core.CoreWindow", True),
        ("explorer", "CabinetWClass", False),
        ("notepad", "Notepad", False),
    ],
)
def test_the_shell(program, window_class, is_shell):
    assert roles.is_shell(program, window_class) == is_shell


def test_any_fewkeys_is_our_own():
    assert roles.is_fewkeys("fewkeys-desktop", "Qt693QWindowIcon", "Settings")
    assert roles.is_fewkeys("pythonw", "Qt693QWindowIcon", "Untitled – Fewkeys (private)")
    assert not roles.is_fewkeys("msedge", "Chrome_WidgetWin_1", "About Fewkeys")
