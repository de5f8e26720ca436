#include "inspector/model/text/TimeInput.h"

#include "protocol/base/Error.h"
#include "protocol/base/TimeText.h"

#include <QDateTime>
#include <fmt/format.h>

namespace walkerscope::ui {

namespace {

Tick tickAtClockTime(const QString& text, const Recording& recording)
{
    const Header& header = recording.header();
    if (header.startedAt == 0)
        throw Error("this recording has no start time, so a time of day cannot be used");
    // Parse it as a duration since midnight.
    const Tick milliseconds = parseTick((text.count(':') == 1 ? text + ":00" : text).toStdString(), 1000);
    constexpr Tick day = Tick{24} * 3600 * 1000;
    if (!text.contains(':') || milliseconds >= day)
        throw Error("a time of day is written like @14:03:22.5");
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(header.startedAt);
    const Tick since = (milliseconds - start.time().msecsSinceStartOfDay() + day) % day;
    const Tick tick = header.firstTick + (since * header.tickRate + 500) / 1000;
    if (!recording.ticks().contains(tick)) {
        const auto clockAt = [&](Tick at) {
            return start.addMSecs((at - header.firstTick) * 1000 / header.tickRate).toString("HH:mm:ss").toStdString();
        };
        throw Error(fmt::format("the recording runs from {} to {}, local time", clockAt(recording.ticks().first),
                                clockAt(recording.ticks().last)));
    }
    return tick;
}

} // namespace

Tick parseTimeInput(const QString& text, const Recording& recording)
{
    if (text.startsWith('@'))
        return tickAtClockTime(text.mid(1).trimmed(), recording);
    const int rate = recording.header().tickRate;
    const TickRange all = recording.ticks();
    const Tick tick = parseTick(text.toStdString(), rate);
    if (all.contains(tick))
        return tick;
    if (text.count(':') == 2 && recording.header().startedAt != 0)
        return tickAtClockTime(text, recording);
    throw Error(fmt::format("the recording runs from tick {} to {}, or {} to {}", all.first, all.last,
                            formatTime(all.first, rate, 2), formatTime(all.last, rate, 2)));
}

} // namespace walkerscope::ui
