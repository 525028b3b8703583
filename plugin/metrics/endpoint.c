/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* metrics.h on libmicrohttpd. One thread of its own polls all clients. */

#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/notice.h"
#include "metrics/metrics.h"
#include "metrics/registry.h"

/* Each client may hold one answer in memory, and a descriptor. */
#define MAX_CLIENTS 64
#define CLIENT_TIMEOUT_S 10

struct _GpMetrics {
  gchar *address;
  guint users;
  GpRegistry *registry;
  struct MHD_Daemon *daemon;
};

/* Guards the list, and the users of each endpoint in it. */
static GMutex endpoints_lock;
static GSList *endpoints;

static enum MHD_Result
respond (struct MHD_Connection *connection, guint status, GString *body)
{
  gsize length = body->len;
  struct MHD_Response *response =
      MHD_create_response_from_buffer_with_free_callback (
          length, body->str, g_free);

  g_string_free (body, response == NULL);
  if (!response)
    return MHD_NO;

  MHD_add_response_header (response, MHD_HTTP_HEADER_CONTENT_TYPE,
      "text/plain; version=0.0.4; charset=utf-8");
  MHD_add_response_header (response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
  enum MHD_Result result = MHD_queue_response (connection, status, response);
  MHD_destroy_response (response);
  return result;
}

static enum MHD_Result
answer (void *data, struct MHD_Connection *connection, const char *url,
    const char *method, const char *version, const char *upload,
    size_t *upload_size, // NOLINT(readability-non-const-parameter)
    void **request)
{
  if (!g_str_equal (method, MHD_HTTP_METHOD_GET) &&
      !g_str_equal (method, MHD_HTTP_METHOD_HEAD))
    return respond (connection, MHD_HTTP_METHOD_NOT_ALLOWED,
        g_string_new ("Only GET and HEAD are served.\n"));
  if (!g_str_equal (url, "/metrics") && !g_str_equal (url, "/"))
    return respond (connection, MHD_HTTP_NOT_FOUND,
        g_string_new ("The metrics are at /metrics.\n"));
  return respond (connection, MHD_HTTP_OK, gp_registry_render (data));
}

static int
listen_at (const struct addrinfo *where, const gchar **why)
{
  int fd =
      socket (where->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  int on = 1;

  if (fd >= 0 &&
      setsockopt (fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
      bind (fd, where->ai_addr, where->ai_addrlen) == 0 &&
      listen (fd, MAX_CLIENTS) == 0)
    return fd;

  *why = g_strerror (errno);
  if (fd >= 0)
    close (fd);
  return -1;
}

/* libmicrohttpd could open the socket, but would not say why it failed. */
static int
open_socket (const gchar *address, const gchar **why)
{
  const gchar *colon = strrchr (address, ':');
  gsize bracket = address[0] == '[' ? 1 : 0;
  g_autofree gchar *host =
      g_strndup (address + bracket, colon - address - 2 * bracket);
  struct addrinfo hints = { .ai_family = bracket ? AF_INET6 : AF_INET,
    .ai_socktype = SOCK_STREAM };
  struct addrinfo *found = NULL;
  int failure = getaddrinfo (host, colon + 1, &hints, &found);

  if (failure != 0) {
    *why = gai_strerror (failure);
    return -1;
  }

  int fd = listen_at (found, why);
  freeaddrinfo (found);
  return fd;
}

static GpMetrics *
start (const gchar *address)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();
  const gchar *why = "the server did not start";
  int fd = open_socket (address, &why);
  struct MHD_Daemon *daemon = NULL;

  /* The daemon closes the socket, also when it fails. */
  if (fd >= 0)
    daemon = MHD_start_daemon (MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0,
        NULL, NULL, answer, registry, MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, MAX_CLIENTS, MHD_OPTION_CONNECTION_TIMEOUT,
        CLIENT_TIMEOUT_S, MHD_OPTION_END);
  if (!daemon) {
    gp_notice ("cannot serve metrics at %s: %s", address, why);
    return NULL;
  }

  GpMetrics *self = g_new0 (GpMetrics, 1);
  self->address = g_strdup (address);
  self->registry = g_steal_pointer (&registry);
  self->daemon = daemon;
  return self;
}

static gint
compare_address (gconstpointer endpoint, gconstpointer address)
{
  return strcmp (((const GpMetrics *) endpoint)->address, address);
}

GpMetrics *
gp_metrics_acquire (const gchar *address)
{
  g_mutex_lock (&endpoints_lock);
  GSList *known = g_slist_find_custom (endpoints, address, compare_address);
  GpMetrics *self = known ? known->data : start (address);

  if (self && self->users++ == 0)
    endpoints = g_slist_prepend (endpoints, self);
  g_mutex_unlock (&endpoints_lock);
  return self;
}

void
gp_metrics_release (GpMetrics *self)
{
  g_mutex_lock (&endpoints_lock);
  if (--self->users == 0) {
    endpoints = g_slist_remove (endpoints, self);
    /* Under the lock, so that the next to acquire finds the port free. */
    MHD_stop_daemon (self->daemon);
    gp_registry_free (self->registry);
    g_free (self->address);
    g_free (self);
  }
  g_mutex_unlock (&endpoints_lock);
}

void
gp_metrics_add (GpMetrics *self, const GpProfile *profile)
{
  gp_registry_add (self->registry, profile, gp_now_ns ());
}

void
gp_metrics_end_pipeline (GpMetrics *self, const gchar *pipeline)
{
  gp_registry_end_pipeline (self->registry, pipeline);
}
