<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fewkeys.Fewkeys</id>
  <name>Fewkeys</name>
  <summary>Write with fewer keys</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND CC-BY-SA-4.0</project_license>
  <description>
    <p>
      Fewkeys suggests the next word as you type, completes the present one and mends its spelling.
      It is for people who find every key slow or tiring, or who spell poorly.
    </p>
    <p>
      It learns your own words, builds indexes from your own files, and keeps what you write on your
      computer.
    </p>
  </description>
  <launchable type="desktop-id">org.fewkeys.Fewkeys.desktop</launchable>
  <provides>
    <binary>fewkeys-desktop</binary>
    <binary>fewkeys</binary>
    <mediatype>text/plain</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" timestamp="$timestamp">
      <description>
        <p>
          Suggestions in other programs, the rest of a sentence, underlined mistakes, reading aloud,
          an on-screen keyboard and scanning by switches.
        </p>
      </description>
    </release>
    <release version="1.0.0" timestamp="1798878978"/>
  </releases>
</component>
