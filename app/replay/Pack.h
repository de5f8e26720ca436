#pragma once

#include "app/replay/Track.h"
#include "recordings/export/Json.h"

#include <unordered_map>

namespace walkerscope::replay {

/// Collects the player's data: texts, which cells refer to by index, and tracks.
class Pack {
public:
    /// Returns the index of the text, and adds it if it is new.
    std::int32_t textId(const std::string& text);
    /// Adds a finished track, and returns the offset by which the player finds it.
    std::size_t add(const Track& track);
    /// Returns the compressed bytes of `description`, with the texts added to it, and of the tracks.
    std::string finish(Json description) const;

private:
    std::unordered_map<std::string, std::int32_t> m_ids;
    std::vector<std::string> m_texts;
    std::string m_tracks;
};

/// Compresses bytes in zlib's format, which a browser's DecompressionStream calls "deflate".
std::string deflated(std::string_view bytes);

} // namespace walkerscope::replay
