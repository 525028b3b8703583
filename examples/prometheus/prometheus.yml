# Scrapes two profiled programs on this machine:
#
#   gst-profile-1.0 run --metrics=9464 -- ./camera-a &
#   gst-profile-1.0 run --metrics=9465 -- ./camera-b &
#   prometheus --config.file=prometheus.yml --web.listen-address=127.0.0.1:9090
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: gstreamer
    static_configs:
      - targets: ["127.0.0.1:9464", "127.0.0.1:9465"]
