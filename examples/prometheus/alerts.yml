groups:
  - name: gstreamer
    rules:
      # The profiler has already waited for stall-timeout.
      - alert: GstPipelineStalled
        expr: gst_pipeline_stalled == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.pipeline }} on {{ $labels.instance }} has stalled"
          description: gst_element_stalling names the element that holds it.

      # Stalls that end between two scrapes never show in the gauge.
      - alert: GstPipelineStallsRepeatedly
        expr: increase(gst_pipeline_stalls_total[15m]) >= 3
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.pipeline }} on {{ $labels.instance }} keeps stalling"

      - alert: GstElementDropping
        expr: >
          rate(gst_element_dropped_total[1m])
          / rate(gst_element_buffers_in_total[1m]) > 0.05
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.element }} in {{ $labels.pipeline }} on {{ $labels.instance }}
            drops {{ $value | humanizePercentage }} of its buffers
          description: gst_element_bottleneck names the element that causes it.
