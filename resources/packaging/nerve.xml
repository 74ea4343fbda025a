<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-nerve-project">
    <comment>Nerve project</comment>
    <sub-class-of type="application/json"/>
    <icon name="nerve"/>
    <glob pattern="*.nerve.json"/>
  </mime-type>
  <mime-type type="application/x-nerve-recording">
    <comment>Nerve recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="nerve"/>
    <glob pattern="*.nerve-run"/>
  </mime-type>
  <mime-type type="application/x-nerve-capture">
    <comment>Nerve capture of a game</comment>
    <icon name="nerve"/>
    <glob pattern="*.nerve-capture"/>
  </mime-type>
</mime-info>
