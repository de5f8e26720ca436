#pragma once

// The times, in seconds, that tell lag from a fault in a real game. They come from matches on Godot and ENet with up to
// 20 % loss.

namespace walkerscope::analysis::lagLimits {

/// Packets overtake each other, and clocks differ, by up to this much on a healthy link.
inline constexpr double reordering = 0.5;
/// A change that takes longer than this was held back, by loss or by a freeze.
inline constexpr double late = 1;
/// A healthy client may never show a value that lasted this long or less.
inline constexpr double longestSkip = 1.5;
/// A client that is this far behind gets a note.
inline constexpr double stall = 2;
/// A channel may have been blocked for this long before the first change that shows it.
inline constexpr double unseenBlock = 3;
/// A prediction that stays wrong for this long while the client hears the server is not being corrected.
inline constexpr double longestPrediction = 4;
/// One sort of change that waits for longer than this, while all else arrives, is not held up by the link.
inline constexpr double longestBlock = 10;
/// A channel that is blocked for longer than this ends the connection. This is ENet's longest timeout.
inline constexpr double timeout = 30;
/// How far back the server's values are searched for one that a client shows.
inline constexpr double history = 60;

} // namespace walkerscope::analysis::lagLimits
