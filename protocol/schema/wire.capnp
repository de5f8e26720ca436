@0xe6c49a3b5d2071f8;
# The messages between a publisher (ROUTER) and its subscribers (DEALER); see docs/protocol.md.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("walkerscope::schema");
using Data = import "frame.capnp";

struct Subscribe {
  runId @0 :Text;  # The run whose header the subscriber has; empty for none.
  nextSequence @1 :UInt64;  # The first frame that the subscriber still needs. Frames are numbered from 0.
  window @2 :UInt32;  # How many frames the subscriber will accept, starting at nextSequence.
}

struct Control {
  enum Command { pause @0; resume @1; step @2; speed @3; action @4; restart @5; }
  command @0 :Command;
  amount @1 :Float64;  # Ticks for step, the factor for speed.
  action @2 :List(Data.NamedValue);  # The keys of a scenario action; a vector is name.x, name.y and name.z.
  scenario @3 :Text;  # For restart: TOML, or empty for the same scenario.
  overrides @4 :List(Text);  # For restart: KEY=VALUE.
}

struct Request {
  union {
    subscribe @0 :Subscribe;
    control @1 :Control;
  }
}

struct Status {
  # The heartbeat. With the state "ended", it is also the end message.
  enum State { running @0; paused @1; ended @2; }
  state @0 :State;
  published @1 :UInt64;  # Number of frames published so far.
  tick @2 :Int64;  # Tick of the newest frame.
  speed @3 :Float64 = 1;
}

struct Reply {
  runId @0 :Text;
  sequence @1 :UInt64;  # Sequence number of the frame.
  union {
    header @2 :Data.Header;
    frame @3 :Data.Frame;
    status @4 :Status;
    refusal @5 :Text;  # Why a control message was not carried out.
  }
}
