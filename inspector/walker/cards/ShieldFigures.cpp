#include "inspector/walker/cards/ShieldFigures.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/Chart.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// Returns the condition that decided a beam's test.
QString branchOfTest(const std::string& outcome)
{
    static const std::map<std::string, const char*> conditions{{"inside", "c < 0, so inside"},
                                                               {"miss", "b² < 4ac, so a miss"},
                                                               {"behind", "t < 0, so behind"},
                                                               {"out-of-range", "t > range, so too far"},
                                                               {"hit", "0 ≤ t ≤ range, so a hit"}};
    const auto found = conditions.find(outcome);
    return found == conditions.end() ? qs(outcome) : found->second;
}

QStringList startOfRay(const ShieldHit& shown)
{
    if (!shown.ray)
        return {"unknown"};
    const Vec3 origin = shown.ray->origin;
    const char* side = origin.z < 0 ? "behind" : "in front";
    if (std::abs(origin.x) > std::abs(origin.z))
        side = origin.x < 0 ? "to the left" : "to the right";
    const QString place = qformat("{} m {}", shortNumber(origin.horizontal().length()), side);
    const auto c = shown.beam->values.number(walkerEvents.beamTested["c"]);
    if (!c || std::isnan(*c))
        return {place};
    return {place + (*c < 0 ? ", inside" : ", outside"), place};
}

/// Shades the ticks in which a field of the server is above 0, and names them where there is room.
void shadeWhileSet(Canvas& canvas, const QRectF& plot, const TimeAxis& time, const InstrumentData& data, FieldId field,
                   const QColor& colour, const QStringList& wordings)
{
    const FieldType type = data.recording().fields()[field].type;
    std::vector<TickRange> ranges;
    for (const auto& [ticks, summary] :
         data.stretchesOf(data.seriesOf(data.authority(), field), time.ticks, time.resolution())) {
        if (!summary.has(Summary::hasValues) || toAxis(summary.max, type) <= 0)
            continue;
        if (!ranges.empty() && ranges.back().last + 1 == ticks.first)
            ranges.back().last = ticks.last;
        else
            ranges.push_back(ticks);
    }
    for (const TickRange& ticks : ranges) {
        QRectF band = time.bandOf(ticks, plot);
        canvas.box(band, withAlpha(colour, 0.14F), 0);
        const QRectF foot = takeBottom(band, 13);
        for (const QString& wording : wordings) {
            if (canvas.label(foot, wording, {colour, Theme::Font::Small, Qt::AlignHCenter}))
                break;
        }
    }
}

} // namespace

std::optional<float> wrongDirectionLength(const Event& beam)
{
    constexpr float tolerance = 0.001F;
    const auto direction = beam.values.vector(walkerEvents.beamTested["direction"]);
    return direction && !(std::abs(direction->length() - 1) <= tolerance) ? std::optional(direction->length())
                                                                          : std::nullopt;
}

void drawRayFigures(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits, const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const ShieldHit* shown = currentHit(hits, data);
    while (shown && !shown->beam)
        shown = shown == hits.data() ? nullptr : shown - 1;
    if (!shown) {
        drawHeading(canvas, area, "Beam against the ellipsoid");
        if (data.hasEvents(walkerEvents.beamTested))
            canvas.paragraph(area, "No beam among these hits so far.", {theme.faint});
        else
            canvas.paragraph(area, "No beam was recorded. Its figures come from the event beam.tested.", {theme.faint});
        return;
    }
    const Event& beam = *shown->beam;
    canvas.hotspot({area, "The beam " + data.ageOf(shown->tick), shown->highlight(data), always(shown->tick)});
    drawHeading(canvas, area,
                shown->number > 0 ? qformat("Beam {} against the ellipsoid", shown->number)
                                  : "Beam against the ellipsoid");
    const qreal height = std::min(20.0, std::floor(area.height() / 5));
    const auto line = [&](const char* name, const QStringList& wordings, bool isWrong = false) {
        QRectF row = takeTop(area, height);
        if (isWrong)
            canvas.markFault(row.adjusted(-4, 0, 4, 0));
        takeLeft(row, canvas.text(row, name, {isWrong ? theme.warning : theme.muted}) + 8);
        canvas.firstFitting(row, wordings, {isWrong ? theme.warning : theme.text, Theme::Font::Small, Qt::AlignRight});
    };
    line("Starts", startOfRay(*shown));
    const auto direction = beam.values.vector(walkerEvents.beamTested["direction"]);
    line("Direction length", {direction ? qs(shortNumber(direction->length(), 3)) : "unknown"},
         wrongDirectionLength(beam).has_value());
    const auto [outcome, reason] = shown->beamOutcome(data);
    if (beam.kind == walkerEvents.beamStopped)
        return line("Not tested", {reason});
    const auto coefficients = [&beam](int decimals) {
        return figureOf(beam, "a", decimals + 2) + "; " + figureOf(beam, "b", decimals) + "; " +
               figureOf(beam, "c", decimals - 1);
    };
    line("a; b; c", {coefficients(2), coefficients(1), "too long"});
    line("Branch", {branchOfTest(beam.values.text(walkerEvents.beamTested["outcome"]))});
    const bool hasDistance = beam.values.number(walkerEvents.beamTested["distance"]).has_value();
    const QString range = figureOf(beam, "range") + " m";
    if (hasDistance)
        line("Distance t", {figureOf(beam, "distance", 2) + " m of " + range, figureOf(beam, "distance") + " m"});
    else
        line("Range", {range});
}

void drawShieldPoints(Canvas& canvas, QRectF area, const InstrumentData& data)
{
    constexpr int seconds = 30;
    constexpr qreal gutter = 44;
    const Theme& theme = canvas.theme();
    const bool hasPoints = data.recording().hasField(data.authority(), fields::shield::points.id);
    const Series series = hasPoints ? data.seriesOf(data.authority(), fields::shield::points.id)
                                    : data.seriesOf(data.session().machine(), fields::shield::percent.id);
    const FieldType type = data.recording().fields()[series.field].type;
    drawHeading(canvas, area, (hasPoints ? "Points on " : "Percent on ") + data.session().nameOf(series.machine));
    const QRectF plot = area.adjusted(gutter, 6, -4, -19);
    const TimeAxis time{data.historyOf(seconds), plot.left(), plot.right()};
    const std::vector<Stretch> stretches = data.stretchesOf(series, time.ticks, time.resolution());
    Extent points;
    points.include(stretches, type);
    if (points.isEmpty())
        return drawMissing(canvas, area, "the field shield.points or shield.percent");
    points.include(hasPoints ? data.header().tuningNumber("shield.points").value_or(NAN) : 100);
    // The curve stays clear of the names at the foot of the plot.
    points.include(std::max(0.0, points.low - std::max(0.5 * (points.high - points.low), 0.1 * points.high)));
    const Chart chart(canvas, plot, points);
    chart.drawGrid(gutter);
    time.drawScale(canvas, takeBottom(area, 16), 0, data.header().tickRate);
    shadeWhileSet(canvas, plot, time, data, fields::wreck::state.id, walkerColours(theme).wreck, {"wrecked"});
    shadeWhileSet(canvas, plot, time, data, fields::shield::downLeft.id, walkerColours(theme).passed,
                  {"shield down", "down"});
    shadeWhileSet(canvas, plot, time, data, fields::shield::regenIn.id, theme.muted, {"regeneration delay", "delay"});
    chart.drawStretches(time, stretches, type, QPen(walkerColours(theme).shield, 1.7));
    time.drawCursor(canvas, plot, data.playhead(), theme.accent);
    canvas.hotspot(time.scrubber(
        plot, [&data, field = series.field](Tick tick) { return data.readoutAt(tick, field); },
        data.highlightOf(WalkerPart::Bubble)));
}

} // namespace walkerscope::ui
