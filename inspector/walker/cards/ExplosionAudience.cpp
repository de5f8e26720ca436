#include "inspector/walker/cards/ExplosionAudience.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/NearbyEvents.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

constexpr std::size_t mostPlayersRead = 256;

/// Returns the ticks in which the server reports what follows from a detonation.
TickRange ticksAfterBlast(const InstrumentData& data, const Event& blast)
{
    return {blast.tick, std::min(data.playhead(), blast.tick + data.header().tickRate)};
}

} // namespace

ExplosionAudience::ExplosionAudience(const InstrumentData& data)
{
    if (const auto blast = data.lastOnServer(walkerEvents.wreckDetonated)) {
        addPlayers(data, *blast);
        addCrew(data, *blast);
    }
}

void ExplosionAudience::addPlayers(const InstrumentData& data, const Event& blast)
{
    const Recording& recording = data.recording();
    const TickRange ticks = ticksAfterBlast(data, blast);
    std::set<std::string> recipients;
    for (const Event& sent : eventsIn(data, data.authority(), commonEvents.messageSent, ticks, mostPlayersRead)) {
        if (sent.values.text(commonEvents.messageSent["message"]) == "explosion")
            recipients.insert(sent.values.text(commonEvents.messageSent["to"]));
    }
    const auto shownOn = [&](std::optional<MachineId> machine) {
        return machine
                   ? lastEvent(recording, *machine, data.entity(), walkerEvents.wreckExplosionShown, data.playhead())
                   : std::nullopt;
    };
    const std::vector<Event> players =
        eventsIn(data, data.authority(), walkerEvents.wreckAudience, ticks, mostPlayersRead);
    if (players.empty()) {
        m_title = "audience unknown: needs wreck.audience";
        for (const MachineId machine : data.machines()) {
            if (const auto shown = shownOn(machine))
                m_lines.push_back({machine, data.session().nameOf(machine), "shown", false, shown->tick});
        }
        return;
    }
    m_title = qformat("explosion sent to {} of {}", recipients.size(), players.size());
    const auto range = data.header().tuningNumber("wreck.effect_range");
    for (const Event& player : players) {
        const std::string name = player.values.text(walkerEvents.wreckAudience["client"]);
        const auto machine = recording.findMachine(name);
        const auto distance = player.values.number(walkerEvents.wreckAudience["distance"]);
        const bool isMaster = player.values.flag(walkerEvents.wreckAudience["gameMaster"]);
        const bool isTooFar = !isMaster && distance && range && *distance > *range;
        const auto shown = shownOn(machine);
        Line line{machine, qformat("{} · {} m{}", name, shortNumber(distance, 0), isMaster ? " · game master" : ""),
                  isTooFar ? "too far" : "not sent", !isTooFar, shown ? shown->tick : player.tick};
        if (recipients.contains(name) || shown) {
            line.what = shown ? "sent, shown" : "sent";
            line.isWrong = false;
        }
        m_lines.push_back(line);
    }
}

void ExplosionAudience::addCrew(const InstrumentData& data, const Event& blast)
{
    const std::vector<Event> deaths =
        eventsIn(data, data.authority(), walkerEvents.crewKilled, ticksAfterBlast(data, blast), mostPlayersRead);
    for (const char* seat : seatNames) {
        const std::string player = blast.values.text(seat);
        const bool died = std::ranges::any_of(
            deaths, [seat](const Event& death) { return death.values.text(walkerEvents.crewKilled["seat"]) == seat; });
        const bool isKnown = data.hasEvents(walkerEvents.crewKilled);
        const char* otherwise = isKnown ? "survived" : "needs crew.killed";
        if (!player.empty())
            m_lines.push_back({data.recording().findMachine(player), qformat("{} · {}", player, seat),
                               died ? "killed" : otherwise, isKnown && !died, blast.tick});
    }
}

qreal ExplosionAudience::height() const
{
    return m_title.isEmpty() ? 0 : Canvas::lineHeight * static_cast<qreal>(m_lines.size() + 1);
}

void ExplosionAudience::draw(Canvas& canvas, QRectF area, const InstrumentData& data) const
{
    const Theme& theme = canvas.theme();
    if (m_title.isEmpty()) {
        drawHeading(canvas, area, "Explosion");
        const std::vector<Event> later = eventsIn(data, data.authority(), walkerEvents.wreckDetonated, allTicks, 1);
        if (!later.empty())
            canvas.hotspot({.area = area, .tickAt = always(later.front().tick)});
        canvas.paragraph(area,
                         later.empty() ? "None was recorded. It comes from the event wreck.detonated."
                                       : "It detonates at " + data.session().timeOf(later.front().tick) + '.',
                         {theme.faint});
        return;
    }
    QStringList all;
    for (const Line& line : m_lines)
        all.append(line.who + ": " + line.what);
    canvas.hotspot({area, all.join('\n')});
    const qreal height =
        std::clamp(std::floor(area.height() / static_cast<qreal>(m_lines.size() + 1)), Canvas::lineHeight, 22.0);
    const QRectF title = takeTop(area, height);
    canvas.firstFitting(title, {m_title, "audience unknown"}, {theme.text, Theme::Font::SmallStrong});
    if (const auto range = data.header().tuningNumber("wreck.effect_range"))
        canvas.label(title, qformat("within {} m", shortNumber(range)),
                     {theme.muted, Theme::Font::Small, Qt::AlignRight});

    std::vector<Line> lines = m_lines;
    if (const auto room = static_cast<std::size_t>(area.height() / height); lines.size() > room) {
        std::ranges::stable_partition(lines, &Line::isWrong);
        lines.resize(room);
    }
    for (const Line& line : lines) {
        QRectF row = takeTop(area, height);
        canvas.hotspot({.area = row, .tickAt = always(line.tick)});
        if (line.isWrong)
            canvas.box(row.adjusted(-4, 0.5, 4, -0.5), withAlpha(theme.warning, 0.15F), 3);
        canvas.dot({row.left() + 4, row.center().y()}, 3.5,
                   line.machine ? data.session().colours().ofMachine(*line.machine) : theme.faint);
        takeLeft(row, 13);
        takeRight(row, canvas.text(row, line.what,
                                   {line.isWrong ? theme.warning : theme.muted, Theme::Font::Small, Qt::AlignRight}) +
                           6);
        canvas.parts(row, line.who.split(" · "), {theme.text});
    }
}

} // namespace walkerscope::ui
