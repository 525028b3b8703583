/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* metrics.h in a build without libmicrohttpd, where nobody gets an endpoint. */

#include "base/notice.h"
#include "metrics/metrics.h"

GpMetrics *
gp_metrics_acquire (const gchar *address)
{
  gp_notice ("cannot serve metrics at %s: the plugin was built without "
             "libmicrohttpd (meson option \"metrics\")",
      address);
  return NULL;
}

void
gp_metrics_release (GpMetrics *self)
{
  g_return_if_reached ();
}

void
gp_metrics_add (GpMetrics *self, const GpProfile *profile)
{
  g_return_if_reached ();
}

void
gp_metrics_end_pipeline (GpMetrics *self, const gchar *pipeline)
{
  g_return_if_reached ();
}
