#include "inspector/walker/cards/CollapseCurves.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/Chart.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/figure/Status.h"

namespace walkerscope::ui {
namespace {

struct BlendCurve {
    const char* name;
    Field<float> field;
    JumpPhase colour; ///< The curve uses the colour of this jump phase.
    Qt::PenStyle style;

    LegendEntry legend(const Theme& theme) const
    {
        return {name, mixed(phaseColour(theme, colour), theme.text, 0.15F), style};
    }
};
constexpr std::array blendCurves{BlendCurve{"stagger", fields::wreck::stagger, JumpPhase::Dip, Qt::SolidLine},
                                 BlendCurve{"fall", fields::wreck::blend, JumpPhase::Burn, Qt::SolidLine},
                                 BlendCurve{"park", fields::pose::parkBlend, JumpPhase::Damper, Qt::DashLine},
                                 BlendCurve{"roll", fields::wreck::rollBlend, JumpPhase::Brake, Qt::DotLine}};
constexpr std::size_t staggerCurve = 0;
constexpr std::size_t fallCurve = 1;

/// The axis ends this many seconds after the fall, since nothing moves later.
constexpr double secondsAfterFall = 0.4;

QString valueOfWreck(const State& copy, Field<float> field, int decimals, const char* unit)
{
    constexpr float mostInDigits = 1000;
    const auto value = copy.get(field);
    if (!value)
        return "–";
    return qs(std::abs(*value) < mostInDigits ? fmt::format("{:.{}f}", *value, decimals) + unit
                                              : fmt::format("{:.0e}", *value));
}

} // namespace

std::optional<Tick> firstTickAs(const InstrumentData& data, MachineId machine, WreckState state)
{
    const Bits wanted = toBits(state);
    return findTick(
        data.recording(), data.seriesOf(machine, fields::wreck::state.id), allTicks, Direction::Forward,
        [wanted](const Summary& summary) { return summary.saw(wanted); },
        [wanted](Bits bits) { return bits == wanted; });
}

Tick fuseTicksOf(const Header& header)
{
    return std::llround(std::fmin(std::fmax(header.tuningNumber("wreck.fuse").value_or(7), 3.0), 120.0) *
                        header.tickRate);
}

CollapseCurves::CollapseCurves(const InstrumentData& data) : m_curves(blendCurves.size())
{
    // A machine that got its copy after the fall has no curves of its own.
    for (const MachineId machine : {data.session().machine(), data.authority()}) {
        const auto began = firstTickAs(data, machine, WreckState::Collapsing);
        if (!began || m_zero)
            continue;
        const TickRange ticks{*began, *began + fuseTicksOf(data.header())};
        const auto times = readSamples<float>(data.recording(), data.seriesOf(machine, fields::wreck::time.id), ticks);
        for (std::size_t index = 0; index < blendCurves.size(); ++index) {
            const auto blends =
                readSamples<float>(data.recording(), data.seriesOf(machine, blendCurves[index].field.id), ticks);
            QPolygonF& points = m_curves[index];
            for (std::size_t row = 0; row < std::min(times.size(), blends.size()); ++row) {
                constexpr double longest = 1000;
                const QPointF point(times[row].value.value_or(NAN), blends[row].value.value_or(NAN));
                if (!(std::abs(point.x()) < longest) || !std::isfinite(point.y()) ||
                    (!points.isEmpty() && point.x() <= points.back().x()))
                    continue;
                points.append(point);
                m_machine = machine;
                m_zero = times[row].tick - std::llround(point.x() * data.header().tickRate);
            }
        }
    }
}

std::optional<double> CollapseCurves::endOf(std::size_t curve) const
{
    const auto end = std::ranges::find_if(m_curves[curve], [](QPointF point) { return point.y() >= 0.9999; });
    return end == m_curves[curve].end() || end == m_curves[curve].begin() ? std::nullopt : std::optional(end->x());
}

void CollapseCurves::draw(Canvas& canvas, QRectF area, const InstrumentData& data, bool hasLegend) const
{
    const Theme& theme = canvas.theme();
    const Session& session = data.session();
    if (hasLegend && m_zero) {
        std::vector<LegendEntry> legend;
        std::ranges::transform(blendCurves, std::back_inserter(legend),
                               [&](const BlendCurve& curve) { return curve.legend(theme); });
        drawLegend(canvas, takeTop(area), legend);
    } else {
        drawHeading(canvas, area, m_zero ? "Blend curves on " + session.nameOf(m_machine) : "Blend curves");
    }
    if (!m_zero) {
        if (data.recording().hasField(data.authority(), fields::wreck::time.id) &&
            !firstTickAs(data, data.authority(), WreckState::Collapsing))
            canvas.paragraph(area, "It does not collapse in this recording.", {theme.faint});
        else
            drawMissing(canvas, area, "the fields wreck.state, wreck.time, wreck.stagger and wreck.blend");
        return;
    }
    constexpr qreal gutter = 24;
    const QRectF stages = takeTop(area, area.height() > 120 ? 14 : 0);
    const QRectF scale = takeBottom(area, 15);
    const auto staggered = endOf(staggerCurve);
    const auto fallen = endOf(fallCurve);
    const Extent seconds{0, std::max(1.0, fallen.value_or(2.1) + secondsAfterFall)};
    const Chart chart(canvas, area.adjusted(gutter, 6, -5, -5), {0, 1}, seconds);
    const QRectF& plot = chart.plot();
    chart.drawGrid(gutter);
    chart.drawScale(scale, "s");
    double from = 0;
    for (const auto& [name, end] : {std::pair("stagger", staggered), {"fall", fallen}}) {
        if (!end)
            break;
        canvas.box({chart.xOf(*end), plot.top() - 6, 1, plot.height() + 6}, theme.line, 0);
        canvas.label({QPointF(chart.xOf(from), stages.top()), QPointF(chart.xOf(*end), stages.bottom())},
                     qformat("{}, {} s", name, shortNumber(*end - from)),
                     {theme.muted, Theme::Font::Small, Qt::AlignHCenter});
        from = *end;
    }
    for (std::size_t index = 0; index < blendCurves.size(); ++index)
        chart.drawCurve(m_curves[index], blendCurves[index].legend(theme).colour, 1.5, blendCurves[index].style);

    const TimeAxis time{
        {*m_zero, *m_zero + std::llround(seconds.high * data.header().tickRate) - 1}, plot.left(), plot.right()};
    const auto readout = [&data, machine = m_machine](Tick tick) {
        QStringList lines{data.session().timeOf(tick) + " on " + data.session().nameOf(machine)};
        for (const BlendCurve& curve : blendCurves) {
            const auto value = data.recording().valueAt(data.seriesOf(machine, curve.field.id), tick);
            lines.append(qformat("{}: {}", curve.name, value ? analysis::formatNumber(*value) : "unknown"));
        }
        return lines;
    };
    canvas.hotspot(time.scrubber(area, readout, data.highlightOf(WalkerPart::Legs)));
    qreal arrowTop = plot.top() - 4;
    for (const MachineId machine : data.machines()) {
        const State& copy = data.stateOn(machine);
        const auto own =
            copy.orZero(fields::wreck::state) != WreckState::Intact ? copy.get(fields::wreck::time) : std::nullopt;
        if (!own || !std::isfinite(*own))
            continue;
        const QColor colour = session.colours().ofMachine(machine);
        const qreal x = chart.xOf(*own);
        if (!seconds.contains(*own)) {
            // A machine that is past the end of the axis gets an arrow.
            arrowTop += 9;
            if (arrowTop + 8 < plot.bottom())
                canvas.curve(QPolygonF({{-4, 0}, {0, 3.5}, {-4, 7}}).translated(plot.right(), arrowTop), colour, 1.6);
            continue;
        }
        canvas.box({x - 0.7, plot.top() - 2, 1.4, plot.height() + 2}, colour, 0);
        canvas.dot({x, plot.bottom()}, machine == session.machine() ? 4.5 : 3.5, colour);
    }
}

void drawCollapseValues(Canvas& canvas, QRectF area, const InstrumentData& data)
{
    struct Row {
        const char* name;
        Field<float> field;
        int decimals;
        const char* unit;
    };
    std::vector<Row> rows{{"time", fields::wreck::time, 2, " s"}};
    for (const BlendCurve& curve : blendCurves)
        rows.push_back({curve.name, curve.field, 2, ""});
    rows.insert(rows.end(), {{"pitch", fields::pose::pitch, 1, "°"}, {"roll angle", fields::pose::roll, 1, "°"}});
    constexpr qreal nameWidth = 72;
    constexpr qreal leastColumn = 44;
    const Theme& theme = canvas.theme();
    const qreal height = std::min(24.0, std::floor(area.height() / static_cast<qreal>(rows.size() + 2)));

    QRectF names = takeLeft(area, nameWidth);
    takeTop(names, height);
    for (const Row& row : rows) {
        QRectF cell = takeTop(names, height);
        for (const BlendCurve& curve : blendCurves) {
            if (curve.field.id == row.field.id)
                curve.legend(theme).paintSample(canvas.painter(), cell);
        }
        canvas.text(cell.adjusted(LegendEntry::sampleWidth, 0, 0, 0), row.name, {theme.text});
    }
    canvas.text(takeTop(names, height).adjusted(LegendEntry::sampleWidth, 0, 0, 0), "side", {theme.text});

    const std::vector<MachineId> machines =
        data.machines(static_cast<std::size_t>(std::max(1.0, area.width() / leastColumn)));
    const qreal width = std::min(80.0, std::floor(area.width() / static_cast<qreal>(machines.size())));
    for (const MachineId machine : machines) {
        QRectF column = takeLeft(area, width);
        const State& copy = data.stateOn(machine);
        canvas.text(takeTop(column, height), data.session().nameOf(machine),
                    {data.session().colours().ofMachine(machine), Theme::Font::SmallStrong, Qt::AlignRight});
        const auto cell = [&](FieldId field, const QString& text) {
            const QRectF place = takeTop(column, height);
            const bool isWrong = data.isWrong(machine, field);
            if (isWrong)
                canvas.box(place.adjusted(3, 1, 3, -1), withAlpha(theme.warning, 0.15F), 3);
            canvas.text(place, text, {isWrong ? theme.warning : theme.text, Theme::Font::Small, Qt::AlignRight});
            if (!copy.knows(field) && copy.knows(fields::wreck::state.id))
                canvas.hotspot({place, "Needs the field " + qs(data.recording().fields()[field].name)});
        };
        for (const Row& row : rows)
            cell(row.field.id, valueOfWreck(copy, row.field, row.decimals, row.unit));
        const QString side = sideName(copy.orZero(fields::wreck::side));
        cell(fields::wreck::side.id, side.isEmpty() ? "–" : side);
    }
}

} // namespace walkerscope::ui
