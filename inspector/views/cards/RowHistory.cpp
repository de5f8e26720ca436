#include "inspector/views/cards/RowHistory.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/Chart.h"

namespace walkerscope::ui {
namespace {

constexpr int sparklineSeconds = 10;
constexpr int rowHistorySeconds = 30;
constexpr qreal rowGutter = 46;

/// Lets the mouse scrub a row's history, and read each machine's value.
void addRowScrubber(Canvas& canvas, const QRectF& area, const TimeAxis& time, const RowReading& reading)
{
    canvas.hotspot(time.scrubber(area, [reading](Tick tick) {
        const Session& session = reading.data.session();
        QStringList lines{session.timeOf(tick)};
        for (const MachineId machine : reading.data.machines())
            lines.append(session.nameOf(machine) + ": " + reading.textAt(machine, tick));
        return lines;
    }));
}

struct RowCurves {
    std::vector<std::vector<Stretch>> stretches;
    Extent extent;
};

RowCurves readRowCurves(const RowReading& reading, const std::vector<MachineId>& machines, const TimeAxis& time)
{
    RowCurves curves;
    if (const auto& range = reading.row.declared.range)
        curves.extent = {range->first, range->second};
    for (const MachineId machine : machines) {
        curves.stretches.push_back(reading.stretchesOn(machine, time.ticks, time.resolution()));
        curves.extent.include(curves.stretches.back(), reading.type());
    }
    return curves;
}

void drawRowCurves(Canvas& canvas, QRectF area, const RowReading& reading)
{
    const InstrumentData& data = reading.data;
    const Session& session = data.session();
    std::vector<MachineId> machines = data.machines();
    std::vector<LegendEntry> legend = legendOf(session, machines);
    // The legend gives the values too, if each machine has room for one.
    constexpr qreal widthWithValue = 115;
    for (std::size_t index = 0;
         index < machines.size() && area.width() >= widthWithValue * static_cast<qreal>(machines.size()); ++index)
        legend[index].name += ' ' + reading.textOn(machines[index]);
    drawLegend(canvas, takeTop(area), legend);
    const QRectF scale = takeBottom(area, 16);
    const QRectF plot = area.adjusted(rowGutter, 6, -4, -3);
    const TimeAxis time{data.historyOf(rowHistorySeconds), plot.left(), plot.right()};
    std::ranges::stable_partition(machines, [&](MachineId machine) { return machine != session.machine(); });
    const RowCurves curves = readRowCurves(reading, machines, time);
    const Chart chart(canvas, plot, curves.extent);
    chart.drawGrid(rowGutter);
    time.drawScale(canvas, scale, 0, data.header().tickRate);
    for (std::size_t index = 0; index < machines.size(); ++index)
        chart.drawStretches(
            time, curves.stretches[index], reading.type(),
            QPen(session.colours().ofMachine(machines[index]), machines[index] == session.machine() ? 1.7 : 1));
    time.drawCursor(canvas, plot, data.playhead(), canvas.theme().accent);
    addRowScrubber(canvas, plot, time, reading);
}

void drawValueBands(Canvas& canvas, const QRectF& lane, const TimeAxis& time, const RowReading& reading,
                    MachineId machine)
{
    const Theme& theme = canvas.theme();
    constexpr qreal leastNamed = 16;
    for (const auto& [ticks, summary] : reading.stretchesOn(machine, time.ticks, time.resolution())) {
        if (!summary.has(Summary::hasValues))
            continue;
        const double number = reading.type() == FieldType::Text ? NAN : toAxis(summary.max, reading.type());
        // The values 0, 1, 2 and so on have the colours of their cells. Any other gets its colour from its bits.
        const bool isCounted = number >= 0 && number < 1000;
        const std::size_t index = isCounted ? static_cast<std::size_t>(number) : summary.max % 1000 + 1;
        const QColor colour = index == 0 ? theme.bands[0] : theme.band(index);
        if (summary.isConstant() && time.bandOf(ticks, lane).width() >= leastNamed)
            time.drawBand(canvas, lane, ticks, colour, {reading.textAt(machine, time.ticks.clamp(ticks.first))});
        else
            canvas.box(time.bandOf(ticks, lane), colour, 0);
    }
}

void drawRowLanes(Canvas& canvas, QRectF area, const RowReading& reading)
{
    constexpr qreal leastLane = 16;
    const InstrumentData& data = reading.data;
    const Theme& theme = canvas.theme();
    const bool isVector = reading.row.look == CardRow::Vector;
    const qreal room = area.height() - (isVector ? 0 : 16);
    const std::vector<MachineId> machines = data.machines(static_cast<std::size_t>(std::max(1.0, room / leastLane)));
    const qreal height = std::min(24.0, std::floor(room / static_cast<qreal>(machines.size())));
    const qreal gutter = widthOfMachines(canvas, data.session(), machines);
    const TimeAxis time{data.historyOf(rowHistorySeconds), area.left() + gutter, area.right() - 4};
    const QRectF lanes(area.topLeft(), QSizeF(area.width(), height * static_cast<qreal>(machines.size())));
    for (const MachineId machine : machines) {
        QRectF lane = takeTop(area, height);
        drawMachine(canvas, takeLeft(lane, gutter), data.session(), machine,
                    reading.isDesynced(machine) ? theme.warning : theme.text);
        if (isVector)
            canvas.text(lane, reading.textOn(machine), {theme.text});
        else
            drawValueBands(canvas, lane.adjusted(0, 1, 0, -1), time, reading, machine);
    }
    if (isVector)
        return;
    time.drawScale(canvas, takeTop(area, 16), 0, data.header().tickRate);
    time.drawCursor(canvas, lanes, data.playhead(), theme.accent);
    addRowScrubber(canvas, lanes, time, reading);
}

} // namespace

void drawSparkline(Canvas& canvas, const QRectF& area, const RowReading& reading)
{
    const InstrumentData& data = reading.data;
    const Theme& theme = canvas.theme();
    const QRectF plot = area.adjusted(1, 3, -3, -3);
    const TimeAxis time{{data.playhead() - sparklineSeconds * Tick{data.header().tickRate}, data.playhead()},
                        plot.left(),
                        plot.right()};
    std::vector<MachineId> machines{data.session().machine()};
    if (data.authority() != machines.front())
        machines.insert(machines.begin(), data.authority());
    const RowCurves curves = readRowCurves(reading, machines, time);
    canvas.box(area, withAlpha(theme.raised, 0.4F), 3);
    canvas.label(area.adjusted(4, 0, 0, 14 - area.height()), qformat("{} s", sparklineSeconds), {theme.faint});
    const Chart chart(canvas, plot, curves.extent);
    if (machines.size() > 1)
        chart.drawStretches(time, curves.stretches.front(), reading.type(), QPen(theme.muted, 1, Qt::DashLine));
    chart.drawStretches(time, curves.stretches.back(), reading.type(), QPen(theme.accent, 1.6));
    addRowScrubber(canvas, area, time, reading);
}

void drawRowHistory(Canvas& canvas, QRectF area, const RowReading& reading)
{
    if (reading.row.look == CardRow::Gauge || reading.row.look == CardRow::Number)
        drawRowCurves(canvas, area, reading);
    else
        drawRowLanes(canvas, area, reading);
}

} // namespace walkerscope::ui
