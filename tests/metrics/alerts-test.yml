# For "promtool test rules".
rule_files:
  - ../../examples/prometheus/alerts.yml
evaluation_interval: 30s

tests:
  - interval: 30s
    input_series:
      - series: gst_pipeline_stalled{instance="a",pipeline="p"}
        values: 0 0 1 1 0
      - series: gst_pipeline_stalls_total{instance="a",pipeline="p"}
        values: 0 0 1 1 1 2 2 3 3
    alert_rule_test:
      - { eval_time: 30s, alertname: GstPipelineStalled }
      - eval_time: 1m
        alertname: GstPipelineStalled
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, pipeline: p }
            exp_annotations:
              summary: p on a has stalled
              description: gst_element_stalling names the element that holds it.
      - { eval_time: 2m, alertname: GstPipelineStalled }
      - { eval_time: 2m, alertname: GstPipelineStallsRepeatedly }
      - eval_time: 4m
        alertname: GstPipelineStallsRepeatedly
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, pipeline: p }
            exp_annotations:
              summary: p on a keeps stalling

  - interval: 30s
    input_series:
      - series: gst_element_buffers_in_total{instance="a",pipeline="p",element="leaky"}
        values: 0+900x10
      - series: gst_element_dropped_total{instance="a",pipeline="p",element="leaky"}
        values: 0+225x10
      - series: gst_element_buffers_in_total{instance="a",pipeline="p",element="calm"}
        values: 0+900x10
      - series: gst_element_dropped_total{instance="a",pipeline="p",element="calm"}
        values: 0+9x10
      - series: gst_element_buffers_in_total{instance="a",pipeline="p",element="idle"}
        values: 0+0x10
      - series: gst_element_dropped_total{instance="a",pipeline="p",element="idle"}
        values: 0+0x10
    alert_rule_test:
      - { eval_time: 1m, alertname: GstElementDropping }
      - eval_time: 4m
        alertname: GstElementDropping
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, pipeline: p, element: leaky }
            exp_annotations:
              summary: leaky in p on a drops 25% of its buffers
              description: gst_element_bottleneck names the element that causes it.
