<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-walkerscope-recording">
    <comment>Walkerscope recording</comment>
    <icon name="walkerscope"/>
    <glob pattern="*.wrec"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89WREC\r\n\x1a"/>
    </magic>
  </mime-type>
</mime-info>
