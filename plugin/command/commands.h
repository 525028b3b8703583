/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The subcommands of gst-profile-1.0, and what they share. */

#pragma once

#include <glib.h>

#define GP_COMMAND_NAME "gst-profile-1.0"

enum {
  GP_EXIT_SUCCESS = 0,
  GP_EXIT_REGRESSION = 1,
  /* Bad usage or input. */
  GP_EXIT_ERROR = 2,
};

/* Each gets the arguments from its own name on, and returns the exit status.
 * main.c has the table of them. */
int gp_command_run (int argc, char **argv);
int gp_command_report (int argc, char **argv);
int gp_command_diff (int argc, char **argv);
int gp_command_top (int argc, char **argv);

/* Prints the command's name and the message as one line on stderr, with control
 * characters escaped. */
void gp_command_say (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Takes the options out of the arguments; --help is printed here, and exits.
 * Returns FALSE after saying what is wrong. */
gboolean gp_command_parse (GOptionContext *context, int *argc, char ***argv);
