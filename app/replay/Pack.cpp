#include "app/replay/Pack.h"

#include <QByteArray>

namespace walkerscope::replay {

std::int32_t Pack::textId(const std::string& text)
{
    const auto [entry, isNew] = m_ids.try_emplace(text, static_cast<std::int32_t>(m_texts.size()));
    if (isNew)
        m_texts.push_back(text);
    return entry->second;
}

std::size_t Pack::add(const Track& track)
{
    const std::size_t offset = m_tracks.size();
    track.encode(m_tracks);
    return offset;
}

std::string Pack::finish(Json description) const
{
    description["texts"] = m_texts;
    // JSON has no zero byte, so one can end it.
    return deflated(description.dump(-1, ' ', false, Json::error_handler_t::replace) + '\0' + m_tracks);
}

std::string deflated(std::string_view bytes)
{
    // Speed matters more than the last few per cent, since a hunt makes a page for each case.
    constexpr int level = 4;
    // Qt puts the length in front of zlib's stream.
    constexpr int lengthBytes = 4;
    return qCompress(QByteArrayView(bytes).toByteArray(), level).sliced(lengthBytes).toStdString();
}

} // namespace walkerscope::replay
