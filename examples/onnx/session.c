/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "session.h"

#include <gst/gst.h>
#include <onnxruntime_c_api.h>

#include "model.h"

struct _Session {
  const OrtApi *api;
  OrtEnv *environment;
  OrtSessionOptions *options;
  OrtMemoryInfo *memory;
  OrtSession *session;
};

static gboolean
succeeded (Session *self, OrtStatus *status, GError **error)
{
  if (!status)
    return TRUE;

  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED,
      "ONNX Runtime: %s", self->api->GetErrorMessage (status));
  self->api->ReleaseStatus (status);
  return FALSE;
}

#define TRY(function, ...) \
  succeeded (self, self->api->function (__VA_ARGS__), error)

static gboolean
choose_provider (Session *self, const gchar *provider, GError **error)
{
  OrtCUDAProviderOptionsV2 *cuda = NULL;
  gboolean chosen;

  if (!provider || g_ascii_strcasecmp (provider, "CPU") == 0)
    return TRUE;
  if (g_ascii_strcasecmp (provider, "CUDA") != 0)
    return TRY (SessionOptionsAppendExecutionProvider, self->options, provider,
        NULL, NULL, 0);

  if (!TRY (CreateCUDAProviderOptions, &cuda))
    return FALSE;
  chosen =
      TRY (SessionOptionsAppendExecutionProvider_CUDA_V2, self->options, cuda);
  self->api->ReleaseCUDAProviderOptions (cuda);
  return chosen;
}

static gboolean
open_session (Session *self, const gchar *provider, const gchar *profile_prefix,
    GError **error)
{
  g_autoptr (GByteArray) model = model_make ();

  /* One thread a frame: it is the frames in flight that share the cores. */
  return TRY (CreateEnv, ORT_LOGGING_LEVEL_ERROR, "onnxedges",
             &self->environment) &&
      TRY (CreateSessionOptions, &self->options) &&
      TRY (SetIntraOpNumThreads, self->options, 1) &&
      (!profile_prefix ||
          TRY (EnableProfiling, self->options, profile_prefix)) &&
      choose_provider (self, provider, error) &&
      TRY (CreateCpuMemoryInfo, OrtDeviceAllocator, OrtMemTypeDefault,
          &self->memory) &&
      TRY (CreateSessionFromArray, self->environment, model->data, model->len,
          self->options, &self->session);
}

Session *
session_new (const gchar *provider, const gchar *profile_prefix, GError **error)
{
  const OrtApi *api = OrtGetApiBase ()->GetApi (ORT_API_VERSION);
  g_autoptr (Session) self = NULL;

  if (!api) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_INIT,
        "ONNX Runtime %s is older than the one that this was built with",
        OrtGetApiBase ()->GetVersionString ());
    return NULL;
  }

  self = g_new0 (Session, 1);
  self->api = api;
  if (!open_session (self, provider, profile_prefix, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
session_free (Session *self)
{
  self->api->ReleaseSession (self->session);
  self->api->ReleaseMemoryInfo (self->memory);
  self->api->ReleaseSessionOptions (self->options);
  self->api->ReleaseEnv (self->environment);
  g_free (self);
}

static gboolean
wrap_picture (Session *self, gfloat *picture, OrtValue **value, GError **error)
{
  static const int64_t shape[] = { 1, MODEL_PLANES, MODEL_SIDE, MODEL_SIDE };

  return TRY (CreateTensorWithDataAsOrtValue, self->memory, picture,
      sizeof (gfloat) * MODEL_PLANES * MODEL_SIDE * MODEL_SIDE, shape,
      G_N_ELEMENTS (shape), ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, value);
}

gboolean
session_run (Session *self, gfloat *input, gfloat *output, GError **error)
{
  const gchar *input_name = MODEL_INPUT, *output_name = MODEL_OUTPUT;
  OrtValue *input_value = NULL, *output_value = NULL;
  gboolean done = wrap_picture (self, input, &input_value, error) &&
      wrap_picture (self, output, &output_value, error) &&
      TRY (Run, self->session, NULL, &input_name,
          (const OrtValue *const *) &input_value, 1, &output_name, 1,
          &output_value);

  self->api->ReleaseValue (input_value);
  self->api->ReleaseValue (output_value);
  return done;
}
