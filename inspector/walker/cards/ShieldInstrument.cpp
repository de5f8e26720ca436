#include "inspector/walker/cards/ShieldInstrument.h"

#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/BeamSection.h"
#include "inspector/walker/figure/WalkerFigure.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

using analysis::formatNumber;
namespace shield = fields::shield;

std::string figureOf(const Event& event, std::string_view name, int decimals = 1)
{
    const auto number = event.values.number(name);
    return number ? formatNumber(*number, decimals) : "?";
}

/// Returns why some of the hit's damage got through.
QString reasonFor(const Event& hit)
{
    const double damage = hit.values.number(walkerEvents.shieldHit["damage"]).value_or(0);
    const auto hold = hit.values.number(walkerEvents.shieldHit["hold"]);
    if (hit.values.flag(walkerEvents.shieldHit["bypassed"]))
        return "bypassed the shield";
    if (damage <= 0)
        return "the armour took it all";
    if (hit.values.number(walkerEvents.shieldHit["pointsBefore"]) == 0)
        return "the shield was down";
    if (hold && hit.values.number(walkerEvents.shieldHit["absorbed"]).value_or(damage) < damage * *hold * 0.999)
        return qformat("only {} points were left", figureOf(hit, "pointsBefore"));
    return hold ? qformat("the shield lets {} % through", formatNumber(100 * (1 - *hold), 1)) : "";
}

std::pair<QString, QString> outcomeOf(const Event& test)
{
    const std::string outcome = test.values.text(walkerEvents.beamTested["outcome"]);
    if (outcome == "hit")
        return {qformat("hit at {} m", figureOf(test, "distance")), ""};
    if (outcome == "inside")
        return {"inside", "it began in the bubble"};
    if (outcome == "out-of-range")
        return {"out of range", qformat("{} m away", figureOf(test, "distance"))};
    if (outcome == "miss")
        return {"miss", "it went past"};
    if (outcome == "behind")
        return {"behind", "it points away"};
    return {qs(outcome), ""};
}

} // namespace

ShieldInstrument::ShieldInstrument(const Session& session) : InstrumentDrawing(session, instruments::shield, "Shield")
{
}

void ShieldInstrument::forget()
{
    m_rootAtBeam = {};
}

InstrumentDrawing::Content ShieldInstrument::content() const
{
    if (lastOnServer(walkerEvents.shieldHit) || lastOnServer(walkerEvents.beamTested) ||
        lastOnServer(walkerEvents.beamStopped))
        return Content::Full;
    if (!knowsGroup(state(), "shield"))
        return Content::Nothing;
    return state().get(shield::percent) == 100 ? Content::TitleOnly : Content::Full;
}

bool ShieldInstrument::isActive() const
{
    const auto hit = lastOnServer(walkerEvents.shieldHit);
    return hit && session().playhead() - hit->tick < 2 * Tick{header().tickRate};
}

QStringList ShieldInstrument::summary() const
{
    const auto full = header().tuningNumber("shield.points");
    if (const auto points = state().get(shield::points))
        return {qs(formatNumber(*points, 0) + (full ? " / " + formatNumber(*full, 0) : ""))};
    const auto percent = state().get(shield::percent);
    return {percent ? qformat("{} %", *percent) : "unknown"};
}

void ShieldInstrument::drawBody(Canvas& canvas, QRectF area)
{
    paintPoints(canvas, takeTop(area, 31));
    const QRectF hitArea = takeTop(area, 55);
    const auto hit = lastOnServer(walkerEvents.shieldHit);
    if (hit)
        paintHit(canvas, hitArea, *hit);
    else
        canvas.text({hitArea.topLeft(), QSizeF(hitArea.width(), 17)}, "no hit so far", {canvas.theme().faint});

    auto beam = lastOnServer(walkerEvents.beamTested);
    if (auto stop = lastOnServer(walkerEvents.beamStopped);
        stop && stop->values.text(walkerEvents.beamStopped["by"]) == "body" && (!beam || stop->tick > beam->tick))
        beam = std::move(stop);
    if (hit && (!beam || hit->tick > beam->tick))
        paintOtherHit(canvas, area, *hit);
    else if (beam)
        paintBeam(canvas, area, *beam);
    else
        canvas.text(takeTop(area), "no beam so far", {canvas.theme().faint});
}

void ShieldInstrument::paintPoints(Canvas& canvas, QRectF area) const
{
    const auto full = header().tuningNumber("shield.points");
    const auto points = serverState().get(shield::points);
    const bool exact = state().knows(shield::points.id) && full > 0;
    canvas.hotspot({area, "", highlightOf(WalkerPart::Bubble)});
    canvas.gauge(takeTop(area, 11).adjusted(0, 2, 0, -2),
                 exact ? state().orZero(shield::points) / *full : state().orZero(shield::percent) / 100.0,
                 walkerColours(canvas.theme()).shield);

    QString course;
    if (serverState().orZero(fields::wreck::state) != WreckState::Intact)
        course = "down permanently";
    else if (const float down = serverState().orZero(shield::downLeft); down > 0)
        course = qformat("down for {:.1f} s", down);
    else if (const float wait = serverState().orZero(shield::regenIn); wait > 0)
        course = qformat("regenerates in {:.1f} s", wait);
    else if (points && full)
        course = *points < *full ? "regenerating" : "full";
    const bool elsewhere = points && !state().knows(shield::points.id);
    canvas.text(takeTop(area),
                dotted({elsewhere ? qformat("server: {} points", formatNumber(*points, 0)) : "", course}),
                {canvas.theme().muted});
}

void ShieldInstrument::paintHit(Canvas& canvas, QRectF area, const Event& hit) const
{
    const Theme& theme = canvas.theme();
    const std::string kind = hit.values.text(walkerEvents.shieldHit["damageKind"]);
    canvas.hotspot({area, qformat("The last hit, {}. * marks an assumed number.", ageOf(hit.tick).toStdString()),
                    highlightOf(WalkerPart::Bubble)});
    const auto hold = hit.values.number(walkerEvents.shieldHit["hold"]);
    const std::string percent = hold ? formatNumber(100 * *hold, 1) : "?";
    canvas.text(takeTop(area, 17),
                qformat("{} {} · absorbs {} %{} · cost {}{}", figureOf(hit, "damage"), kind, percent,
                        markOf("shield.hold_" + kind), figureOf(hit, "cost", 2),
                        markOf(kind == "energy" ? "shield.cost_energy" : "shield.cost_other")),
                {theme.text, Theme::Font::Body});
    const QRectF bar = takeTop(area, 17).adjusted(0, 1, 0, -1);
    const double absorbed = hit.values.number(walkerEvents.shieldHit["absorbed"]).value_or(0);
    const double passed = hit.values.number(walkerEvents.shieldHit["passed"]).value_or(0);
    const double share =
        absorbed > 0 && passed >= 0 && std::isfinite(absorbed + passed) ? absorbed / (absorbed + passed) : 0;
    canvas.box(bar, passed > 0 ? walkerColours(theme).passed : theme.raised);
    canvas.box({bar.topLeft(), QSizeF(bar.width() * share, bar.height())},
               mixed(walkerColours(theme).shield, Qt::white, 0.15F));
    canvas.text(bar.adjusted(5, 0, -5, 0),
                qformat("{} absorbed, drains {}", figureOf(hit, "absorbed"), figureOf(hit, "drained")),
                {passed > 0 || absorbed > 0 ? theme.onBand : theme.text});
    const QRectF row = takeTop(area);
    const qreal taken = canvas.text(row, qformat("{} passed", figureOf(hit, "passed")),
                                    {theme.text, Theme::Font::Small, Qt::AlignRight});
    canvas.text(row.adjusted(0, 0, -taken - 6, 0), reasonFor(hit), {theme.muted});
}

void ShieldInstrument::paintOtherHit(Canvas& canvas, QRectF area, const Event& hit) const
{
    const Theme& theme = canvas.theme();
    const bool bypassed = hit.values.flag(walkerEvents.shieldHit["bypassed"]);
    const QRectF picture(area.left(), area.top() + 4, 122, area.height() - 10);
    BeamSection{header().tuningVector("shield.radii").value_or(Vec3{6, 7, 6.5F}), {NAN, 0, 0}, axisZ, 0, false}.paint(
        canvas, picture);
    // The point of impact is not recorded, so this shows only whether the hit came from inside or outside the bubble.
    const QPointF burst = picture.center() + QPointF(-picture.height() * 0.17, picture.height() * 0.12);
    if (!bypassed)
        canvas.line({picture.left(), burst.y() - 10}, burst, walkerColours(theme).beam, 1.4, Qt::DashLine);
    canvas.dot(burst, 7, withAlpha(walkerColours(theme).passed, 0.35F));
    canvas.dot(burst, 3.5, bypassed ? walkerColours(theme).passed : walkerColours(theme).beam);
    canvas.hotspot({area,
                    "The shield applies to anything that comes from outside, even a rocket that explodes inside the "
                    "bubble. Only a charge placed inside bypasses it. The picture is not to scale.",
                    highlightOf(WalkerPart::Bubble)});
    area.adjust(130, 6, 0, 0);
    canvas.text(takeTop(area, 17), bypassed ? "placed inside" : "came from outside", {theme.text, Theme::Font::Body});
    canvas.text(takeTop(area), bypassed ? "bypassed the shield" : "so the shield applies", {theme.muted});
    canvas.text(takeTop(area), ageOf(hit.tick), {theme.muted});
}

QString ShieldInstrument::reasonForNoTest(const Event& stop) const
{
    const EntityInfo* own = recording().entity(entity());
    if (own && !own->team.empty() && stop.values.text(walkerEvents.beamStopped["team"]) == own->team)
        return "from its own team";
    const auto percent =
        recording().valueAt({*recording().server(), entity(), shield::percent.id}, std::max<Tick>(0, stop.tick - 1));
    return percent == Value(std::int64_t{0}) ? "the shield was down" : "";
}

void ShieldInstrument::paintBeam(Canvas& canvas, QRectF area, const Event& beam)
{
    const Theme& theme = canvas.theme();
    if (m_rootAtBeam.first != beam.id) {
        const auto frame = recording().frameAt(*recording().server(), std::max(beam.tick, recording().ticks().first));
        const Entity* copy = frame ? frame->entity(entity()) : nullptr;
        m_rootAtBeam = {beam.id, copy ? stanceOf(*copy, header().terrain).root : Transform()};
    }
    const Transform& root = m_rootAtBeam.second;
    const bool tested = beam.kind == walkerEvents.beamTested;
    const bool hits = !tested || beam.values.text(walkerEvents.beamTested["outcome"]) == "hit";
    const auto origin = beam.values.vector(walkerEvents.beamTested["origin"]);
    const auto direction = beam.values.vector(walkerEvents.beamTested["direction"]);
    const BeamSection section{header().tuningVector("shield.radii").value_or(Vec3{6, 7, 6.5F}),
                              root.toLocal(origin.value_or(Vec3{NAN, 0, 0})) -
                                  header().tuningVector("shield.centre").value_or(Vec3{0, 5, 0}),
                              root.rotation.inverse() * direction.value_or(axisZ),
                              static_cast<float>(beam.values.number(hits ? "distance" : "range").value_or(0)), hits};
    section.paint(canvas, {area.left(), area.top() + 4, 122, area.height() - 10});
    canvas.hotspot({area,
                    tested ? qformat("a = {}, b = {}, c = {}", figureOf(beam, "a", 6), figureOf(beam, "b", 6),
                                     figureOf(beam, "c", 6))
                           : "",
                    highlightOf(WalkerPart::Beam)});

    area.adjust(130, 6, 0, 0);
    auto [outcome, reason] = tested ? outcomeOf(beam) : std::pair(QString("not tested"), reasonForNoTest(beam));
    const bool skewed = direction && !(std::abs(direction->length() - 1) <= 0.001F);
    canvas.text(takeTop(area, 17), outcome, {theme.text, Theme::Font::Body});
    if (skewed)
        canvas.text(takeTop(area), qformat("direction length {}", formatNumber(direction->length(), 3)),
                    {theme.warning});
    else if (!reason.isEmpty())
        canvas.text(takeTop(area), reason, {theme.text});
    canvas.text(takeTop(area), qformat("range {} m", figureOf(beam, "range")), {theme.muted});
    canvas.text(takeTop(area), dotted({section.isFromTop() ? "top" : "side", ageOf(beam.tick)}), {theme.muted});
    if (*markOf("shield.radii") != 0 || *markOf("shield.hold_energy") != 0)
        canvas.text(takeBottom(area), "* assumed", {theme.faint, Theme::Font::Small, Qt::AlignRight});
}

} // namespace walkerscope::ui
