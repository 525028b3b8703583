/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Real codecs, parsers, payloaders and containers. */

#include "scenarios.h"

#define PACE " ! identity name=pace sleep-time=3000"
#define VIDEO "videotestsrc num-buffers=24 ! " SMALL_VIDEO PACE
#define AUDIO \
  "audiotestsrc num-buffers=30 samplesperbuffer=480 ! " \
  "audio/x-raw,rate=48000" PACE
#define H264 " ! x264enc threads=1 bframes=2 b-adapt=false rc-lookahead=5"
#define DECODED " ! avdec_h264 max-threads=1 ! fakesink"
/* Muxers pass stamps on as they do pictures. */
#define STAMPS \
  "truthsrc frames=20 period=40000 ! " \
  "image/jpeg,width=16,height=16,framerate=25/1"
#define TWO_STREAMS \
  " name=mux ! fakesink " STAMPS " ! mux. " STAMPS PACE " ! mux."
/* Frames that their bytes tell apart, in another order than that of their
 * times. */
#define NOISE \
  " name=mux ! fakesink videotestsrc num-buffers=24 pattern=snow " \
  "! " SMALL_VIDEO PACE H264 " pass=quant quantizer=30 ! mux. audiotestsrc " \
  "num-buffers=30 wave=white-noise ! " \
  "audio/x-raw,rate=44100 ! voaacenc ! aacparse ! mux."
#define WRITE(pipeline) .prepare = pipeline " ! filesink location=$MEDIA"
#define JPEG "videotestsrc num-buffers=24 ! " SMALL_VIDEO " ! jpegenc"

const GtScenario gt_codec_scenarios[] = {
  { "convert-scale",
      VIDEO " ! videoconvert ! videoscale ! "
            "video/x-raw,format=RGB,width=320,height=240 ! fakesink" },
  { "jpeg", VIDEO " ! jpegenc ! jpegdec ! fakesink" },
  { "vp8", VIDEO " ! vp8enc lag-in-frames=4 deadline=1 ! vp8dec ! fakesink" },
  { "h264-b-frames", VIDEO H264 " ! h264parse" DECODED },
  { "h264-decoder-threads",
      VIDEO H264 " ! avdec_h264 max-threads=3 thread-type=frame ! fakesink" },
  { "shifted-segment",
      VIDEO " ! identity single-segment=true" H264
            " ! identity single-segment=true" DECODED },
  { "opus", AUDIO " ! opusenc ! opusdec ! fakesink" },
  { "vorbis", AUDIO " ! vorbisenc ! fakesink" },
  { "mp3", AUDIO " ! lamemp3enc ! mpegaudioparse ! mpg123audiodec ! fakesink" },
  { "resample",
      AUDIO " ! audioconvert ! audioresample ! "
            "audio/x-raw,rate=16000,format=F32LE ! fakesink",
      .rules = { { "audioresample", GT_RULE_NEWEST } } },
  { "tempo", AUDIO " ! audioconvert ! speed name=s speed=2 ! fakesink",
      .expected = { { "s", "unmatched", { 29, 30 } },
          { "s", "dropped", { 0, 0 } } },
      .opaque = TRUE },
  { "reframe-longer",
      AUDIO " ! audiobuffersplit output-buffer-duration=7/200 ! fakesink",
      .rules = { { "audiobuffersplit", GT_RULE_BYTES } } },
  { "reframe-shorter",
      AUDIO " ! audiobuffersplit output-buffer-duration=1/250 ! fakesink",
      .rules = { { "audiobuffersplit", GT_RULE_BYTES } } },
  { "rtp-lists", VIDEO " ! rtpvrawpay mtu=600 ! rtpvrawdepay ! fakesink" },
  { "rtp-h264",
      VIDEO " ! x264enc threads=1 tune=zerolatency ! rtph264pay mtu=200 ! "
            "queue ! rtph264depay" DECODED },
  { "rtp-arrival-times",
      "videotestsrc is-live=true num-buffers=8 ! " SMALL_VIDEO
      " ! x264enc threads=1 tune=zerolatency ! rtph264pay mtu=200 ! "
      "truthfilter sleep=1000 stamp=1 ! rtph264depay ! "
      "video/x-h264,alignment=au ! fakesink",
      .rules = { { "truthfilter", GT_RULE_NEWEST },
          { "rtph264depay", GT_RULE_GATHERED } } },
  { "parse-pushed",
      "filesrc location=$MEDIA blocksize=700 ! queue" PACE
      " ! jpegparse ! fakesink",
      WRITE (JPEG), .rules = { { "jpegparse", GT_RULE_NEWEST } } },
  { "parse-pulling",
      "filesrc location=$MEDIA blocksize=700" PACE " ! jpegparse ! fakesink",
      WRITE (JPEG), .rules = { { "jpegparse", GT_RULE_NEWEST } } },
  { "qtmux", "qtmux" TWO_STREAMS, .rules = { { "mux", GT_RULE_STAMP } } },
  { "matroskamux", "matroskamux" TWO_STREAMS,
      .rules = { { "mux", GT_RULE_STAMP } } },
  { "flvmux", "flvmux" NOISE, .rules = { { "mux", GT_RULE_WRAPPED } } },
  { "flvmux-streamable", "flvmux streamable=true" NOISE,
      .rules = { { "mux", GT_RULE_WRAPPED } } },
  { "mpegtsmux", "mpegtsmux" NOISE, .rules = { { "mux", GT_RULE_WRAPPED } } },
  { "demux-pushed",
      "filesrc location=$MEDIA blocksize=2000" PACE
      " ! queue ! matroskademux ! jpegdec ! fakesink",
      WRITE (JPEG " ! matroskamux") },
  { "demux-pulling",
      "filesrc location=$MEDIA ! qtdemux ! jpegdec" PACE " ! fakesink",
      WRITE (JPEG " ! qtmux") },
  { NULL },
};
