<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gst-graphprofile/page">
    <file>page.html</file>
    <file>page.css</file>
    <file>common.js</file>
    <file>graph.js</file>
    <file>table.js</file>
    <file>charts.js</file>
    <file>latency.js</file>
    <file>page.js</file>
  </gresource>
</gresources>
