/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/top/screen.h"

#include "base/notice.h"
#include "report/grid.h"

#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <unistd.h>

/* A writer that is silent for this many of its intervals may be gone. */
#define SILENT_INTERVALS 3
#define MIN_SILENCE_US (3 * G_TIME_SPAN_SECOND)

#define CONTROL_L '\f'

typedef struct {
  GpBoard *board;
  GpLayout layout;
  gboolean paused;
  gboolean done;
  /* The first line on the screen. */
  gint top;
  /* NULL when it must be made again. */
  GArray *frame;
} Screen;

/* 0 unless a profile is overdue. */
static gdouble
silence_us (const GpBoard *board)
{
  gint64 now_us = g_get_real_time ();
  gdouble shortest_us = INFINITY;

  if (board->pipelines->len == 0 || gp_board_is_finished (board))
    return 0;

  for (guint i = 0; i < board->pipelines->len; i++) {
    const GpWatched *watched = g_ptr_array_index (board->pipelines, i);
    const GpProfile *latest = watched->latest;
    gdouble age_us = (gdouble) now_us - (gdouble) latest->end_time_us;

    if (age_us < MIN_SILENCE_US ||
        age_us < SILENT_INTERVALS * (gdouble) latest->running_ns / 1000)
      return 0;
    shortest_us = MIN (shortest_us, age_us);
  }
  return shortest_us;
}

static gchar *
describe_state (const Screen *self)
{
  const GpBoard *board = self->board;
  const gchar *warning = gp_reader_get_warning (board->reader);
  gdouble silent_us = silence_us (board);
  GpReadable silence = gp_readable (
      silent_us - fmod (silent_us, G_TIME_SPAN_SECOND), GP_UNIT_MICROSECONDS);
  GpReadable progress = gp_readable (
      100 * gp_reader_get_progress (board->reader), GP_UNIT_PERCENT);

  if (self->paused)
    return g_strdup ("PAUSED");
  if (!board->caught_up)
    return g_strconcat ("reading ", progress.text, NULL);
  if (warning)
    return gp_printable (warning);
  if (board->pipelines->len == 0)
    return g_strdup ("waiting for the first profile");
  if (silent_us > 0)
    return g_strconcat ("nothing new for ", silence.text, NULL);
  return g_strdup (gp_board_is_finished (board) ? "ended" : "live");
}

static void
draw_line (gint y, GpLineStyle style, const gchar *text)
{
  static const attr_t looks[] = {
    [GP_LINE_PLAIN] = A_NORMAL,
    [GP_LINE_STRONG] = A_BOLD,
    [GP_LINE_HEADING] = A_REVERSE,
  };

  move (y, 0);
  clrtoeol ();
  addstr (text);
  mvchgat (y, 0, -1, looks[style], 0, NULL);
}

static void
draw_status (const Screen *self, gint hidden_lines)
{
  const gchar *sort = gp_layout_sort_heading (&self->layout);
  g_autofree gchar *state = describe_state (self);
  g_autoptr (GString) text = g_string_new (state);

  if (sort)
    g_string_append_printf (
        text, ", by %s%s", sort, self->layout.reverse ? " reversed" : "");
  if (hidden_lines > 0)
    g_string_append_printf (text, ", %d more lines", hidden_lines);
  g_string_append (text, " | q quit  <> sort  r reverse  w whole run  p pause");
  draw_line (LINES - 1, GP_LINE_HEADING, text->str);
}

static void
draw (Screen *self)
{
  gint room = LINES - 1;

  if (!self->frame || self->layout.width != (guint) COLS) {
    g_clear_pointer (&self->frame, g_array_unref);
    self->layout.width = (guint) COLS;
    self->frame = gp_frame_new (self->board, &self->layout);
  }

  gint length = (gint) self->frame->len;

  self->top = MAX (MIN (self->top, length - room), 0);
  erase ();
  for (gint y = 0; y < room && self->top + y < length; y++) {
    const GpLine *line = &g_array_index (self->frame, GpLine, self->top + y);

    /* The headings stay while their table scrolls. */
    if (y == 0 && line->heading)
      draw_line (y, GP_LINE_HEADING, line->heading);
    else
      draw_line (y, line->style, line->text);
  }
  draw_status (self, length - self->top - room);
  refresh ();
}

static void
scroll_by_key (Screen *self, int key)
{
  gint page = MAX (LINES - 2, 1);

  if (key == KEY_UP || key == 'k')
    self->top--;
  else if (key == KEY_DOWN || key == 'j')
    self->top++;
  else if (key == KEY_PPAGE)
    self->top -= page;
  else if (key == KEY_NPAGE)
    self->top += page;
  else if (key == KEY_HOME)
    self->top = 0;
  else if (key == KEY_END)
    self->top = (gint) self->frame->len;
}

static void
press (Screen *self, int key)
{
  scroll_by_key (self, key);
  if (key == 'q' || key == 'Q')
    self->done = TRUE;
  else if (key == '>' || key == KEY_RIGHT || key == 's')
    gp_layout_step_sort (&self->layout, 1);
  else if (key == '<' || key == KEY_LEFT)
    gp_layout_step_sort (&self->layout, -1);
  else if (key == 'r')
    self->layout.reverse = !self->layout.reverse;
  else if (key == 'w')
    self->layout.whole_run = !self->layout.whole_run;
  else if (key == 'p' || key == ' ')
    self->paused = !self->paused;
  else if (key == CONTROL_L)
    clearok (stdscr, TRUE);
  g_clear_pointer (&self->frame, g_array_unref);
}

static gboolean
show (Screen *self, FILE *keyboard, GError **error)
{
  /* A terminal that has been closed is one no more. */
  while (!self->done && isatty (fileno (keyboard))) {
    guint64 count = self->board->count;

    if (!self->paused && !gp_board_read (self->board, error))
      return FALSE;
    if (self->board->count != count)
      g_clear_pointer (&self->frame, g_array_unref);
    draw (self);
    timeout (self->board->caught_up || self->paused ? GP_TOP_POLL_MS : 0);

    int key = getch ();

    if (key != ERR)
      press (self, key);
  }
  return TRUE;
}

gboolean
gp_screen_run (GpBoard *board, GpLayout layout, GError **error)
{
  /* Standard input may be where the profiles come from. */
  FILE *keyboard = fopen ("/dev/tty", "re");

  if (!keyboard) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
        "cannot read the keyboard: %s; try --batch", g_strerror (errno));
    return FALSE;
  }

  /* Names are UTF-8, here as in every other output. */
  if (!g_get_charset (NULL))
    setlocale (LC_CTYPE, "C.UTF-8");

  SCREEN *terminal = newterm (NULL, stdout, keyboard);
  Screen self = { board, layout };
  gboolean success = FALSE;

  if (terminal) {
    cbreak ();
    noecho ();
    keypad (stdscr, TRUE);
    curs_set (0);
    success = show (&self, keyboard, error);
    endwin ();
    delscreen (terminal);
  } else {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
        "the terminal type in TERM is not known; try --batch");
  }
  g_clear_pointer (&self.frame, g_array_unref);
  fclose (keyboard);
  return success;
}
