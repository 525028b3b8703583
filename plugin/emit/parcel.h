/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A finished profile, which several destinations read and nobody changes. Every
 * call is safe from any thread. */

#pragma once

#include "report/verdict/verdict.h"
#include "wire/encoder.h"

typedef struct {
  GpProfile *profile;
  /* Guards the verdict, which is worked out by whoever needs it first. */
  GMutex lock;
  GpVerdict *verdict;
} GpParcel;

/* Takes @profile over. */
GpParcel *gp_parcel_new (GpProfile *profile);
GpParcel *gp_parcel_ref (GpParcel *self);
void gp_parcel_unref (GpParcel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpParcel, gp_parcel_unref)

const GpVerdict *gp_parcel_get_verdict (GpParcel *self);

/* A final profile may cover too little to be judged, and then gets the verdict
 * of @whole, its run. For a parcel that is not shared yet. */
void gp_parcel_judge_as_end_of (GpParcel *self, const GpProfile *whole);

/* Returns the next message of @encoder. Each destination numbers the profiles
 * that it gets by itself. */
GBytes *gp_parcel_encode (GpParcel *self, GpEncoder *encoder, guint64 sequence);
