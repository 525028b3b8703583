/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>
#include <math.h>

#include "profile/parts.h"
#include "sample.h"
#include "wire/arena.h"
#include "wire/decoder.h"

#define N_SEEDS 12
#define N_STEPS 30

typedef Graphprofile__GraphProfile Message;

static GpArena arena;
static GRand *dice;

static void
set_up (void)
{
  dice = g_rand_new_with_seed (1);
}

static void
tear_down (void)
{
  gp_arena_clear (&arena);
  g_rand_free (dice);
}

/* Encodes @profile, and returns what any protobuf reader would see. */
static Message *
encode (GpEncoder *encoder, const GpProfile *profile)
{
  g_autoptr (GBytes) bytes = gp_encoder_encode (encoder, profile, NULL);
  Message *message =
      gp_arena_unpack (&arena, &graphprofile__graph_profile__descriptor,
          g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  fail_unless (message != NULL);
  return message;
}

static Message *
encode_chain (
    GpEncoder *encoder, const gchar *pipeline, guint first, guint count)
{
  g_autoptr (GpProfile) profile = sample_profile (dice, pipeline, first, count);

  return encode (encoder, profile);
}

static GpProfile *
decode (GpDecoder *decoder, const Message *message, GError **error)
{
  gsize size = protobuf_c_message_get_packed_size (&message->base);
  guint8 *data = gp_arena_alloc (&arena, size);

  protobuf_c_message_pack (&message->base, data);
  return gp_decoder_decode (decoder, data, size, error);
}

static void
assert_names (gchar **names, gsize count, const gchar *expected)
{
  g_autoptr (GString) joined = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    g_string_append_printf (joined, "%s%s", i ? "," : "", names[i]);
  assert_equals_string (joined->str, expected);
}

#define ASSERT_NAMES(message, field, expected) \
  assert_names ((message)->field, (message)->n_##field, expected)

/* Pipelines take turns, change their graphs, stall, end and start again. */
static void
check_round_trips (GpEncoding encoding)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (encoding);
  g_autoptr (GpDecoder) decoder = gp_decoder_new ();
  guint first[2] = { 0 };

  for (guint step = 0; step < N_STEPS; step++) {
    guint which = g_rand_boolean (dice);

    first[which] += g_rand_int_range (dice, 0, 4) == 0;

    g_autoptr (GpProfile) profile = sample_profile (
        dice, which ? "a" : "b é", first[which], first[which] * 5 % 12);

    profile->final = g_rand_int_range (dice, 0, 8) == 0;
    if (g_rand_boolean (dice))
      sample_add_stall (dice, profile);

    g_autoptr (GpProfile) decoded =
        decode (decoder, encode (encoder, profile), NULL);

    assert_same_profile (decoded, profile);
  }
}

GST_START_TEST (test_nothing_is_lost_on_the_way)
{
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_rand_set_seed (dice, seed);
    check_round_trips (GP_ENCODING_MESSAGES);
    check_round_trips (GP_ENCODING_FILE);
  }
}
GST_END_TEST;

GST_START_TEST (test_messages_repeat_only_what_has_changed)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_MESSAGES);
  g_autoptr (GpProfile) recapped = sample_profile (dice, "p", 0, 3);
  const Message *message = encode_chain (encoder, "p", 0, 3);

  fail_unless (message->config && message->gst->graph);
  ASSERT_NAMES (message->graph_trace[0], calculator_name, "e0,e1,e2");

  message = encode_chain (encoder, "p", 0, 3);
  fail_if (message->config || message->n_graph_trace || message->gst->graph);

  gp_string_clear (&gp_element_pad (gp_profile_element (recapped, 0), 0)->caps);
  message = encode (encoder, recapped);
  fail_if (message->config || message->n_graph_trace || !message->gst->graph);

  message = encode_chain (encoder, "p", 1, 2);
  assert_equals_int (message->config->n_node, 2);
  ASSERT_NAMES (message->graph_trace[0], calculator_name, "e1,e2");
}
GST_END_TEST;

GST_START_TEST (test_a_later_message_can_be_read_alone)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_MESSAGES);
  g_autoptr (GpDecoder) decoder = gp_decoder_new ();
  g_autoptr (GpProfile) profile = sample_profile (dice, "p", 1, 9);

  /* The decoder knows an older graph of the same size, and misses the
   * change. */
  gp_profile_free (decode (decoder, encode_chain (encoder, "p", 0, 9), NULL));
  encode (encoder, profile);

  g_autoptr (GpProfile) alone =
      decode (decoder, encode (encoder, profile), NULL);

  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    for (guint j = 0; j < element->pads->len; j++) {
      gp_string_clear (&gp_element_pad (element, j)->caps);
      gp_string_clear (&gp_element_pad (element, j)->next_element);
      gp_string_clear (&gp_element_pad (element, j)->next_pad);
    }
  }
  assert_same_profile (alone, profile);
}
GST_END_TEST;

GST_START_TEST (test_a_file_has_one_config_and_never_reuses_an_id)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);

  fail_unless (encode_chain (encoder, "p", 0, 2)->config != NULL);

  const Message *message = encode_chain (encoder, "p", 1, 2);

  fail_if (message->config || !message->gst->graph);
  ASSERT_NAMES (message->graph_trace[0], calculator_name, "e0,e1,e2");
  assert_equals_int (message->gst->graph->elements[0]->id, 1);
  assert_equals_int (message->gst->graph->elements[0]->pads[0]->id, 2);

  message = encode_chain (encoder, "q", 0, 2);
  fail_if (message->config);
  ASSERT_NAMES (message->graph_trace[0], calculator_name, "e0,e1,e2,q/e0,q/e1");
  ASSERT_NAMES (
      message->graph_trace[0], stream_name, ",e0_src,e1_src,e0_src_3");
  assert_equals_string (message->calculator_profiles[0]->name, "q/e0");
  assert_equals_int (message->gst->graph->elements[0]->id, 3);
}
GST_END_TEST;

GST_START_TEST (test_the_lists_of_names_stop_growing)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  const Message *message = NULL;

  for (guint i = 0; i < 7; i++) {
    gp_arena_clear (&arena);
    message = encode_chain (encoder, "p", 1000 * i, 1000);
  }
  assert_equals_int (message->n_graph_trace, 0);
  fail_unless (message->gst->graph->elements[0]->id > 4096);
}
GST_END_TEST;

GST_START_TEST (test_the_config_leaves_out_bins_and_hidden_elements)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  /* e3 is hidden, and e6 is in the bin e5. */
  const Message *message = encode_chain (encoder, "p", 2, 5);

  ASSERT_NAMES (message->graph_trace[0], calculator_name, "e2,e4,e6");
  ASSERT_NAMES (message->graph_trace[0], stream_name, ",e2_src,input_2,e4_src");
  assert_equals_int (message->n_calculator_profiles, 3);
  ASSERT_NAMES (message->config, input_stream, "input_2");
  ASSERT_NAMES (message->config->node[1], input_stream, "input_2");
  ASSERT_NAMES (message->config->node[1], output_stream, "e4_src");
  ASSERT_NAMES (message->config->node[2], input_stream, "e4_src");
}
GST_END_TEST;

GST_START_TEST (test_a_cycle_has_a_back_edge_and_streams_have_valid_names)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GpProfile) profile = sample_profile (dice, "p", 0, 3);
  GpElement *mixer = gp_profile_element (profile, 1);
  GpElement *last = gp_profile_element (profile, 2);
  GpPad *back = gp_element_add_pad (last);

  gp_element_add_pad (mixer)->name = g_ref_string_new ("again");
  gp_string_clear (&last->name);
  last->name = g_ref_string_new ("3D Écho");
  *back = (GpPad){ .id = 99, .flags = GP_PAD_SOURCE };
  back->name = g_ref_string_new ("src_%u");
  back->next_element = g_ref_string_acquire (mixer->path);
  back->next_pad = g_ref_string_new ("again");

  const Graphprofile__CalculatorGraphConfig__Node *node =
      encode (encoder, profile)->config->node[1];

  ASSERT_NAMES (node, input_stream, "e0_src,_3d___cho_src__u");
  assert_equals_int (node->n_input_stream_info, 1);
  assert_equals_string (node->input_stream_info[0]->tag_index, ":1");
  fail_unless (node->input_stream_info[0]->back_edge);
}
GST_END_TEST;

GST_START_TEST (test_calculators_have_their_times_in_microseconds)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GpProfile) profile = sample_profile (dice, "p", 0, 3);
  GpElement *element = gp_profile_element (profile, 1);

  gp_distribution_clear (&element->time);
  gp_distribution_clear (&element->latency);
  gp_distribution_clear (&element->input_latency);
  for (guint i = 0; i < 4; i++) {
    gp_distribution_add (&element->time, 1500);
    gp_distribution_add (&element->latency, 2000);
    gp_distribution_add (&element->input_latency, 10000);
  }

  const Graphprofile__CalculatorProfile *calculator =
      encode (encoder, profile)->calculator_profiles[1];

  assert_equals_int (calculator->process_runtime->count[0], 4);
  assert_equals_int (calculator->process_runtime->total, 6);
  assert_equals_int (calculator->process_input_latency->total, 40);
  assert_equals_int (calculator->process_output_latency->total, 48);
}
GST_END_TEST;

static void
assert_refused (const Message *message, GpWireError code)
{
  g_autoptr (GpDecoder) decoder = gp_decoder_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GpProfile) profile = decode (decoder, message, &error);

  fail_if (profile);
  g_assert_error (error, GP_WIRE_ERROR, (gint) code);
}

static Graphprofile__PipelineProfile *
fresh_part (Message **message)
{
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);

  g_rand_set_seed (dice, 1);
  *message = encode_chain (encoder, "p", 0, 3);
  return (*message)->gst;
}

GST_START_TEST (test_impossible_messages_are_refused)
{
  Message *message;

  fresh_part (&message)->format_version = GP_FORMAT_VERSION + 1;
  assert_refused (message, GP_WIRE_ERROR_VERSION);
  fresh_part (&message)->graph = NULL;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  fresh_part (&message)->n_elements--;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  fresh_part (&message)->elements[1]->n_pads--;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  fresh_part (&message)->elements[1]->time->total_ns = NAN;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  fresh_part (&message)->elements[1]->time->bucket_steps[0] = GP_N_BUCKETS;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  fresh_part (&message)->elements[1]->time->n_bucket_counts--;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
  message->gst = NULL;
  assert_refused (message, GP_WIRE_ERROR_INVALID);
}
GST_END_TEST;

GST_START_TEST (test_odd_names_are_made_safe)
{
  g_autoptr (GpDecoder) decoder = gp_decoder_new ();
  Message *message;
  Graphprofile__ElementDescription *odd =
      fresh_part (&message)->graph->elements[0];

  odd->name = (gchar *) "caf\xe9";
  odd->factory = NULL;
  odd->parent = odd->path;

  g_autoptr (GpProfile) profile = decode (decoder, message, NULL);

  assert_equals_string (gp_profile_element (profile, 0)->name, "caf\uFFFD");
  assert_equals_string (gp_profile_element (profile, 0)->factory, "unnamed");
  fail_if (gp_profile_element (profile, 0)->parent);
}
GST_END_TEST;

static Suite *
encoding_suite (void)
{
  Suite *suite = suite_create ("encoding");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, set_up, tear_down);
  tcase_add_test (tests, test_nothing_is_lost_on_the_way);
  tcase_add_test (tests, test_messages_repeat_only_what_has_changed);
  tcase_add_test (tests, test_a_later_message_can_be_read_alone);
  tcase_add_test (tests, test_a_file_has_one_config_and_never_reuses_an_id);
  tcase_add_test (tests, test_the_lists_of_names_stop_growing);
  tcase_add_test (tests, test_the_config_leaves_out_bins_and_hidden_elements);
  tcase_add_test (
      tests, test_a_cycle_has_a_back_edge_and_streams_have_valid_names);
  tcase_add_test (tests, test_calculators_have_their_times_in_microseconds);
  tcase_add_test (tests, test_impossible_messages_are_refused);
  tcase_add_test (tests, test_odd_names_are_made_safe);
  return suite;
}

GST_CHECK_MAIN (encoding);
