#include "inspector/walker/cards/FlightChart.h"

#include "inspector/analysis/text/EventText.h"
#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/Chart.h"
#include "inspector/views/cards/NearbyEvents.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// A tuning value that is drawn across a plot, and named beside it.
struct FlightLimit {
    const char* key;
    double sign;
    const char* unit;
    const char* name;
    const char* shortName;
    JumpPhase phase;         ///< The line has the colour of the phase that it starts or ends.
    bool widensAxis = false; ///< If false, the line shows only if the flight reaches it.
};

struct FlightPlot {
    const char* title;
    Field<float> field;
    std::vector<FlightLimit> limits; ///< From the highest to the lowest.
};

class FlightPainter {
public:
    FlightPainter(Canvas& canvas, const QRectF& area, const FlightStory& story, const InstrumentData& data)
        : m_canvas(canvas), m_theme(canvas.theme()), m_story(story), m_data(data), m_isWide(area.width() >= 440),
          m_gutter(m_isWide ? std::max(46.0, widthOfMachines(canvas, data.session(), data.machines())) : 22),
          m_time{story.ticks, area.left() + m_gutter, area.right() - (m_isWide ? 128 : 86)}
    {
    }

    const TimeAxis& time() const { return m_time; }
    bool isWide() const { return m_isWide; }

    void drawPresses(QRectF row) const
    {
        m_canvas.text(takeLeft(row, m_gutter), "Keys", {m_theme.muted});
        if (m_story.presses.empty()) {
            m_canvas.label(row, noneOf(walkerEvents.jumpPressed), {m_theme.faint});
            return;
        }
        const auto window = m_data.header().tuningNumber("jump.double_tap");
        const qreal y = row.center().y();
        for (const Event& press : m_story.presses) {
            const double ticks = std::clamp(std::fmax(window.value_or(0), 0.0), 0.0, 60.0) * m_data.header().tickRate;
            const QRectF band = m_time.bandOf({press.tick, press.tick + std::llround(ticks) - 1}, row);
            if (press.values.text(walkerEvents.jumpPressed["jumpKind"]) != "jet")
                m_canvas.box({band.left(), y - 5, band.width(), 10}, mixed(m_theme.raised, m_theme.accent, 0.45F), 5);
            row.setLeft(std::max(row.left(), band.right()));
        }
        for (const Event& press : m_story.presses)
            drawEventMark(press, {m_time.xOf(press.tick), y}, m_theme.text);
        const Event& last = m_story.presses.back();
        const auto gap = last.values.number(walkerEvents.jumpPressed["gap"]);
        const std::string asked = last.values.text(walkerEvents.jumpPressed["jumpKind"]);
        const bool isSecond = gap && window && m_story.presses.size() > 1;
        m_canvas.label(row.adjusted(10, 0, 0, 0),
                       isSecond ? qformat("second press after {} s, {} {} s: a {}", shortNumber(gap, 2),
                                          *gap < *window ? "within" : "not within", shortNumber(window, 2), asked)
                                : qformat("one press: a {}", asked),
                       {m_theme.muted});
    }

    void drawAnswers(QRectF row) const
    {
        m_canvas.text(takeLeft(row, m_gutter), "Answer", {m_theme.muted});
        if (m_story.answers.empty()) {
            m_canvas.label(row, noneOf(walkerEvents.jumpAccepted), {m_theme.faint});
            return;
        }
        // Answers that are too close for a name each share one, after the last of them.
        QStringList names;
        for (auto answer = m_story.answers.begin(); answer != m_story.answers.end(); ++answer) {
            const bool isRefusal = answer->kind == walkerEvents.jumpRefused;
            const qreal x = m_time.xOf(answer->tick);
            drawEventMark(*answer, {x, row.center().y()},
                          isRefusal ? m_theme.warning : phaseColour(m_theme, JumpPhase::Damper));
            names << (isRefusal ? "refused: " + qs(answer->values.text(walkerEvents.jumpRefused["reason"]))
                                : qformat("{} #{} accepted", answer->values.text(walkerEvents.jumpAccepted["jumpKind"]),
                                          answer->values.text(walkerEvents.jumpAccepted["number"])));
            const qreal end = answer + 1 == m_story.answers.end() ? row.right() : m_time.xOf((answer + 1)->tick) - 8;
            if (m_canvas.label({x + 9, row.top(), end - x - 9, row.height()}, names.join(", then "), {m_theme.muted}))
                names.clear();
        }
    }

    /// Draws one machine's phases, and marks each jump that it played.
    void drawPhases(QRectF row, MachineId machine, bool namesMachine) const
    {
        const QColor& ink = m_data.isFaulty(machine) ? m_theme.warning : m_theme.muted;
        const QRectF name = takeLeft(row, m_gutter);
        if (namesMachine)
            drawMachine(m_canvas, name, m_data.session(), machine, ink);
        else if (m_isWide)
            m_canvas.text(name, "Phase", {ink});
        if (!m_data.recording().hasField(machine, fields::jump::phase.id))
            return drawMissing(m_canvas, row, "the field jump.phase");
        row.adjust(0, 1, 0, -1);
        for (const auto& [ticks, summary] :
             m_data.stretchesOf(m_data.seriesOf(machine, fields::jump::phase.id), m_story.ticks, 1)) {
            const auto phase = fromBits<JumpPhase>(summary.min);
            if (!summary.has(Summary::hasValues) || phase == JumpPhase::Ground)
                continue;
            const bool burns = phase == JumpPhase::Burn || phase == JumpPhase::Brake;
            m_time.drawBand(m_canvas, row, ticks, phaseColour(m_theme, phase), {nameOf(phase)},
                            m_data.highlightOf(burns ? WalkerPart::Nozzles : WalkerPart::Path));
        }
        QStringList played;
        bool isWrong = false;
        for (const Event& event : m_story.played) {
            if (event.id.machine != m_data.recording().machines()[machine].name)
                continue;
            played << qformat("{} #{}", event.values.text(walkerEvents.jumpPlayed["jumpKind"]),
                              event.values.text(walkerEvents.jumpPlayed["number"]));
            isWrong = isWrong || m_data.isFaulty(event);
        }
        if (!played.isEmpty() && m_isWide) {
            const QRectF place(QPointF(m_time.right + 10, row.top()), row.bottomRight());
            m_canvas.firstFitting(
                place, {"played " + played.join(", "), played.join(", "), "played " + played.back(), QString()},
                {isWrong ? m_theme.warning : m_theme.muted});
        }
    }

    void drawPlot(QRectF area, const FlightPlot& plot, const std::vector<TickRange>& overlaid, bool hasLegend) const
    {
        const Session& session = m_data.session();
        std::vector<MachineId> machines = m_data.machines();
        QRectF title = takeTop(area, m_isWide ? 16 : 12);

        takeLeft(title, m_canvas.text(title, plot.title, {m_theme.muted}) + 12);
        if (hasLegend && m_isWide)
            drawLegend(m_canvas, title, legendOf(session, machines));

        std::ranges::stable_partition(machines, [&](MachineId machine) { return machine != session.machine(); });
        std::vector<std::pair<std::vector<Stretch>, QPen>> curves;
        curves.reserve(overlaid.size() + machines.size());
        for (const TickRange& earlier : overlaid)
            curves.emplace_back(shifted(plot.field, earlier), QPen(m_theme.muted, 1, Qt::DashLine));
        for (const MachineId machine : machines)
            curves.emplace_back(
                m_data.stretchesOf(m_data.seriesOf(machine, plot.field.id), m_story.ticks, m_time.resolution()),
                QPen(session.colours().ofMachine(machine), machine == session.machine() ? 1.7 : 1));
        Extent extent;
        for (const auto& [stretches, pen] : curves)
            extent.include(stretches, FieldType::Single);
        if (extent.isEmpty())
            return drawMissing(m_canvas, area.adjusted(m_gutter, 0, 0, 0),
                               "the field " + qs(m_data.recording().fields()[plot.field.id].name));
        extent.include(0);
        for (const FlightLimit& limit : plot.limits)
            extent.include(limit.widensAxis ? levelOf(limit) : 0);

        const Chart chart(m_canvas, m_time.bandOf(m_story.ticks, area.adjusted(0, 6, 0, -6)), extent);
        chart.drawGrid(m_gutter);
        drawLimits(chart, area, plot, extent);
        for (const auto& [stretches, pen] : curves)
            chart.drawStretches(m_time, stretches, FieldType::Single, pen);
        markValues(chart, plot);
        m_canvas.hotspot(m_time.scrubber(
            area, [&data = m_data, field = plot.field.id](Tick tick) { return data.readoutAt(tick, field); },
            m_data.highlightOf(WalkerPart::Path)));
    }

private:
    QString noneOf(const EventKind& kind) const
    {
        return m_data.hasEvents(kind) ? "none for this flight" : qformat("none recorded (the event {})", kind.name);
    }

    double levelOf(const FlightLimit& limit) const
    {
        return limit.sign * m_data.header().tuningNumber(limit.key).value_or(NAN);
    }

    void drawEventMark(const Event& event, QPointF centre, const QColor& colour) const
    {
        m_canvas.dot(centre, 3.5, colour);
        const analysis::EventText text = analysis::describe(event, m_data.header());
        m_canvas.hotspot({QRectF(centre - QPointF(5, 7), QSizeF(10, 14)),
                          dotted({qs(text.title), qs(text.detail)}),
                          {},
                          always(event.tick)});
    }

    /// Returns the selected machine's values in an earlier flight, moved to this flight's ticks.
    std::vector<Stretch> shifted(Field<float> field, TickRange earlier) const
    {
        const Tick shift = m_story.flight.ticks.first - earlier.first;
        earlier.last = std::min(earlier.last, m_story.ticks.last - shift);
        std::vector<Stretch> stretches =
            m_data.stretchesOf(m_data.seriesOf(m_data.session().machine(), field.id), earlier, m_time.resolution());
        for (Stretch& stretch : stretches)
            stretch.ticks = {stretch.ticks.first + shift, stretch.ticks.last + shift};
        return stretches;
    }

    /// Draws the limits as lines. Their names are stacked where they would overlap, with a line to each.
    void drawLimits(const Chart& chart, const QRectF& area, const FlightPlot& plot, const Extent& extent) const
    {
        constexpr qreal nameHeight = 12;
        std::vector<FlightLimit> limits = plot.limits;
        std::erase_if(limits, [&](const FlightLimit& limit) { return !extent.contains(levelOf(limit)); });
        qreal free = area.top() - nameHeight;
        auto remaining = static_cast<qreal>(limits.size());
        for (const FlightLimit& limit : limits) {
            const qreal y = std::round(chart.yOf(levelOf(limit))) + 0.5;
            const QColor colour = mixed(phaseColour(m_theme, limit.phase), m_theme.text, m_theme.isDark() ? 0 : 0.4F);
            m_canvas.line({m_time.left, y}, {m_time.right, y}, withAlpha(colour, 0.8F), 1, Qt::DashLine);
            const qreal top = std::max(free, std::min(y - nameHeight / 2, area.bottom() - nameHeight * remaining--));
            free = top + nameHeight;
            const qreal left = m_time.right + (m_isWide ? 12 : 5);
            if (free <= area.bottom() + 0.5 &&
                m_canvas.label({left, top, area.right() - left + 4, nameHeight},
                               qformat("{} {}{}{}", m_isWide ? limit.name : limit.shortName,
                                       shortNumber(std::abs(levelOf(limit))), limit.unit, m_data.markOf(limit.key)),
                               {colour}))
                m_canvas.line({m_time.right, y}, {left - 2, top + nameHeight / 2}, withAlpha(colour, 0.8F));
        }
    }

    /// Marks the apex, the value at the playhead, and the value that the focused finding is about.
    void markValues(const Chart& chart, const FlightPlot& plot) const
    {
        const Session& session = m_data.session();
        if (const auto figures = m_story.flight.figuresAt(m_story.ticks.last);
            plot.field.id == fields::body::height.id && figures.apex > 0.1 && m_isWide) {
            const QString words = qformat("apex {} m", shortNumber(figures.apex));
            const QRectF place(m_time.xOf(figures.apexTick) - 40, chart.yOf(*figures.apex) - 16, 80, 12);
            if (m_canvas.label(place, words, {m_theme.text, Theme::Font::Small, Qt::AlignHCenter}))
                m_canvas.hotspot({.area = place, .tickAt = always(figures.apexTick)});
        }
        const auto value = m_data.state().get(plot.field);
        if (!value || !m_story.ticks.contains(m_data.playhead()))
            return;
        const QPointF point(m_time.xOf(m_data.playhead()), chart.yOf(*value));
        const analysis::Finding* finding = m_data.finding();
        if (finding && finding->tick == m_data.playhead() && m_data.isFaulty(session.machine()) &&
            std::ranges::count(finding->fields, m_data.recording().fields()[plot.field.id].name) > 0)
            m_canvas.outline(QRectF(point - QPointF(6, 6), QSizeF(12, 12)), m_theme.warning, 6);
        m_canvas.dot(point, 3.8, m_theme.text);
        m_canvas.dot(point, 2.5, session.colours().ofMachine(session.machine()));
    }

    Canvas& m_canvas;
    const Theme& m_theme;
    const FlightStory& m_story;
    const InstrumentData& m_data;
    bool m_isWide;
    qreal m_gutter;
    TimeAxis m_time;
};

} // namespace

FlightStory FlightStory::read(const InstrumentData& data, TickRange flight)
{
    constexpr std::size_t mostOfAKind = 16;
    const Tick second = data.header().tickRate;
    FlightStory story{Flight::read(data.recording(), data.session().machine(), data.entity(), flight),
                      {flight.first - second / 5, flight.last + second / 2}};
    const TickRange around{flight.first - second, story.ticks.last};
    const auto take = [&](std::vector<Event>& events, MachineId machine, const EventKind& kind) {
        std::ranges::move(eventsIn(data, machine, kind, around, mostOfAKind), std::back_inserter(events));
        std::ranges::stable_sort(events, {}, &Event::tick);
        if (!events.empty())
            story.ticks.first = std::min(story.ticks.first, events.front().tick - second / 10);
    };
    for (const MachineId machine : data.machines()) {
        take(story.presses, machine, walkerEvents.jumpPressed);
        take(story.played, machine, walkerEvents.jumpPlayed);
    }
    take(story.answers, data.authority(), walkerEvents.jumpAccepted);
    take(story.answers, data.authority(), walkerEvents.jumpRefused);
    story.ticks = story.ticks.intersected(data.recording().ticks());
    return story;
}

void drawFlightChart(Canvas& canvas, QRectF area, const FlightStory& story, const std::vector<TickRange>& overlaid,
                     const InstrumentData& data)
{
    using enum JumpPhase;
    static const FlightPlot height{"Height, m",
                                   fields::body::height,
                                   {{"jump.brake_height", 1, " m", "Brakes below", "brake", Brake},
                                    {"jump.damper_height", 1, " m", "Damper below", "damper", Damper, true}}};
    static const FlightPlot speed{"Vertical speed, m/s",
                                  fields::body::velocity[1],
                                  {{"jump.brake_end_speed", -1, " m/s", "Brakes down to", "brake to", Brake},
                                   {"jump.damper_speed", -1, " m/s", "Damper limit", "damper", Damper, true},
                                   {"jump.brake_start_speed", -1, " m/s", "Brakes beyond", "brake", Brake}}};
    static const FlightPlot fuel{
        "Fuel", fields::jump::fuel, {{"jump.fuel_per_jet", 1, "", "A jet needs", "a jet", Burn, true}}};
    constexpr qreal rowHeight = 17;
    constexpr qreal leastForPlots = 130;
    constexpr qreal leastForTwoPlots = 76;
    constexpr qreal leastForFuel = 220;

    const FlightPainter painter(canvas, area, story, data);
    const QRectF scale = takeBottom(area, 15);
    if (painter.isWide() && area.height() >= leastForPlots + 2 * rowHeight) {
        painter.drawPresses(takeTop(area, rowHeight));
        painter.drawAnswers(takeTop(area, rowHeight));
    }
    const QRectF underCursor = area;
    const auto rows = static_cast<std::size_t>(std::max(1.0, (area.height() - leastForPlots - 20) / rowHeight));
    const std::vector<MachineId> machines = data.machines(painter.isWide() ? rows : 1);
    for (const MachineId machine : machines)
        painter.drawPhases(takeTop(area, rowHeight), machine, machines.size() > 1);
    takeTop(area, 2);
    const bool hasFuel = area.height() >= leastForFuel;
    const QRectF forFuel = takeBottom(area, hasFuel ? std::max(52.0, area.height() / 6) : 0);
    const QRectF forSpeed = takeBottom(area, area.height() >= leastForTwoPlots ? area.height() / 2 : 0);
    painter.drawPlot(area, height, overlaid, /*hasLegend=*/true);
    if (!forSpeed.isEmpty())
        painter.drawPlot(forSpeed, speed, overlaid, /*hasLegend=*/false);
    if (hasFuel)
        painter.drawPlot(forFuel, fuel, {}, /*hasLegend=*/false);
    painter.time().drawScale(canvas, scale, story.ticks.first, data.header().tickRate);
    painter.time().drawCursor(canvas, underCursor, data.playhead(), canvas.theme().accent);
}

} // namespace walkerscope::ui
