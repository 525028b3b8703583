/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The hooks on buffers. */

#pragma once

#include <gst/gst.h>

void gp_on_push (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer);
void gp_on_push_list (
    GObject *tracer, guint64 ts, GstPad *pad, GstBufferList *list);
void gp_on_chain (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer);
void gp_on_chain_list (
    GObject *tracer, guint64 ts, GstPad *pad, GstBufferList *list);
void gp_on_pushed (
    GObject *tracer, guint64 ts, GstPad *pad, GstFlowReturn result);

void gp_on_pull (
    GObject *tracer, guint64 ts, GstPad *pad, guint64 offset, guint size);
void gp_on_pulled (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer,
    GstFlowReturn result);
