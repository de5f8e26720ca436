#include "inspector/walker/cards/ShieldHits.h"

#include "inspector/model/scene/FigurePainter.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// Returns where the server had the walker at a tick; none if that is unknown.
std::optional<Transform> rootAtTick(const InstrumentData& data, Tick tick)
{
    Entity copy{.id = data.entity()};
    const auto take = [&](Field<float> field) {
        const auto value = data.recording().valueAt(data.seriesOf(data.authority(), field.id), tick);
        if (value)
            copy.state.set(field, static_cast<float>(toAxis(bitsOf(*value), typeOf(*value))));
    };
    for (int axis = 0; axis < 3; ++axis)
        take(fields::body::position[axis]);
    for (int axis = 0; axis < 4; ++axis)
        take(fields::body::rotation[axis]);
    take(fields::body::yaw);
    const Stance stance = stanceOf(copy, data.header().terrain);
    return stance.placed ? std::optional(stance.root) : std::nullopt;
}

bool isFinitePlace(Vec3 place)
{
    return std::isfinite(place.dot(place));
}

/// What the causes of a `shield.hit` say about it, in the world's frame.
struct HitCauses {
    QString source = "Hit";
    std::optional<Vec3> point;
    std::optional<Vec3> muzzle;
    std::optional<Event> beam;
};

HitCauses causesOfHit(const Recording& recording, const Event& hit)
{
    constexpr int mostSteps = 3; // A hit's armour, its beam's stop, and that beam's test.
    HitCauses causes;
    std::optional<Event> cause = hit;
    for (int step = 0; step < mostSteps && cause->cause; ++step) {
        cause = recording.event(cause->cause);
        if (!cause)
            break;
        if (cause->kind == walkerEvents.armourHit) {
            causes.point = cause->values.vector(walkerEvents.armourHit["position"]);
        } else if (cause->kind == walkerEvents.beamStopped || cause->kind == walkerEvents.beamTested) {
            causes.beam = cause->entity == hit.entity || !causes.beam ? cause : causes.beam;
        } else if (!causes.beam) {
            if (cause->kind == walkerEvents.weaponFired)
                return {"Shot", causes.point, cause->values.vector(walkerEvents.weaponFired["muzzle"])};
            if (cause->kind == walkerEvents.wreckDetonated)
                return {"Blast", causes.point, cause->values.vector(walkerEvents.wreckDetonated["position"])};
            if (cause->kind == commonEvents.input && cause->values.text(commonEvents.input["action"]) == "charge")
                return {"Charge", cause->values.vector("position")};
            break;
        }
    }
    return causes;
}

void placeBeam(ShieldHit& shown, const Transform& root)
{
    const Values& values = shown.beam->values;
    const auto origin = values.vector(walkerEvents.beamTested["origin"]);
    const auto direction = values.vector(walkerEvents.beamTested["direction"]);
    if (!origin || !direction)
        return;
    const bool hits =
        shown.beam->kind == walkerEvents.beamStopped || values.text(walkerEvents.beamTested["outcome"]) == "hit";
    // The test counts distance in lengths of the direction, which need not be 1.
    const double reach =
        values.number(hits ? walkerEvents.beamTested["distance"] : walkerEvents.beamTested["range"]).value_or(NAN);
    const ShieldHit::Ray ray{root.toLocal(*origin), root.rotation.inverse() * direction->normalised({}),
                             static_cast<float>(reach) * direction->length()};
    const Vec3 end = ray.origin + ray.direction * ray.length;
    if (!isFinitePlace(end) || !isFinitePlace(ray.origin) || ray.length <= 0)
        return;
    shown.ray = ray;
    shown.point = hits ? std::optional(end) : std::nullopt;
}

/// Fills in a hit's source and places, from the events that caused it.
void placeHit(ShieldHit& shown, const InstrumentData& data)
{
    const HitCauses causes = shown.hit ? causesOfHit(data.recording(), *shown.hit) : HitCauses();
    if (!shown.beam)
        shown.beam = causes.beam;
    shown.source = shown.beam ? "Beam" : causes.source;
    const bool hasPlace = shown.beam || causes.point || causes.muzzle;
    const auto root = hasPlace ? rootAtTick(data, shown.tick) : std::nullopt;
    if (!root)
        return;
    if (shown.beam)
        return placeBeam(shown, *root);
    if (!causes.point || !isFinitePlace(*causes.point))
        return;
    shown.point = root->toLocal(*causes.point);
    if (const Vec3 from = root->toLocal(causes.muzzle.value_or(*causes.point)); causes.muzzle && isFinitePlace(from))
        shown.ray = {from, (*shown.point - from).normalised({}), (*shown.point - from).length()};
}

/// Returns how many hits the walker has taken up to the playhead.
std::int64_t countOfHits(const InstrumentData& data)
{
    std::int64_t count = 0;
    if (const auto field = eventCountField(data.recording(), walkerEvents.shieldHit, data.entity())) {
        const TickRange ticks{0, data.playhead()};
        for (const Stretch& stretch :
             readStretches(data.recording(), data.seriesOf(data.authority(), *field), ticks, ticks.length()))
            count += static_cast<std::int64_t>(stretch.summary.total());
    }
    return count;
}

/// Adds a beam to the hit that it made, or as an entry of its own.
void addBeamEvent(std::vector<ShieldHit>& all, const Event& beam, const Recording& recording)
{
    if (beam.kind == walkerEvents.beamStopped) {
        const auto isTested = [&beam](const ShieldHit& other) { return other.beam && other.tick == beam.tick; };
        if (beam.values.text(walkerEvents.beamStopped["by"]) != "body" || std::ranges::any_of(all, isTested))
            return;
    }
    const auto made = std::ranges::find_if(all, [&](const ShieldHit& other) {
        return other.tick == beam.tick && !other.beam && other.hit->id.counter > beam.id.counter &&
               (!other.hit->cause || causesOfHit(recording, *other.hit).beam);
    });
    if (made == all.end())
        all.push_back({.tick = beam.tick, .beam = beam});
    else
        made->beam = beam;
}

} // namespace

bool ShieldHit::isBypass() const
{
    return hit && hit->values.flag(walkerEvents.shieldHit["bypassed"]);
}

QColor ShieldHit::colour(const Theme& theme) const
{
    return beam ? walkerColours(theme).beam : walkerColours(theme).passed;
}

Highlight ShieldHit::highlight(const InstrumentData& data) const
{
    Highlight lit = data.highlightOf(beam ? WalkerPart::Beam : WalkerPart::Bubble, static_cast<int>(tick));
    lit.point = point;
    if (ray) {
        lit.lineStart = ray->origin;
        lit.point = ray->origin + ray->direction * ray->length;
    }
    return lit;
}

std::pair<QString, QString> ShieldHit::beamOutcome(const InstrumentData& data) const
{
    if (beam->kind == walkerEvents.beamStopped) {
        const EntityInfo* own = data.recording().entity(data.entity());
        if (own && !own->team.empty() && beam->values.text(walkerEvents.beamStopped["team"]) == own->team)
            return {"not tested", "from its own team"};
        const auto percent = data.recording().valueAt(data.seriesOf(data.authority(), fields::shield::percent.id),
                                                      std::max<Tick>(0, tick - 1));
        return {"not tested", percent == Value(std::int64_t{0}) ? "the shield was down" : ""};
    }
    const std::string outcome = beam->values.text(walkerEvents.beamTested["outcome"]);
    if (outcome == "hit")
        return {"hit at " + figureOf(*beam, "distance") + " m", ""};
    if (outcome == "inside")
        return {"inside", "it began in the bubble"};
    if (outcome == "out-of-range")
        return {"out of range", figureOf(*beam, "distance") + " m away"};
    if (outcome == "miss")
        return {"miss", "it went past"};
    return {qs(outcome), outcome == "behind" ? "it points away" : ""};
}

QString figureOf(const Event& event, std::string_view name, int decimals)
{
    return qs(shortNumber(event.values.number(name), decimals));
}

QString whyDamagePassed(const Event& hit)
{
    const auto damage = hit.values.number(walkerEvents.shieldHit["damage"]);
    const auto hold = hit.values.number(walkerEvents.shieldHit["hold"]);
    if (hit.values.flag(walkerEvents.shieldHit["bypassed"]))
        return "bypassed the shield";
    if (damage && *damage <= 0)
        return "the armour took it all";
    if (hit.values.number(walkerEvents.shieldHit["pointsBefore"]) == 0)
        return "the shield was down";
    if (hold && damage &&
        hit.values.number(walkerEvents.shieldHit["absorbed"]).value_or(*damage) < *damage * *hold * 0.999)
        return "only " + figureOf(hit, "pointsBefore") + " points were left";
    return hold ? qformat("the shield lets {} % through", shortNumber(100 * (1 - *hold))) : "";
}

ShieldHits::ShieldHits()
    : m_hits({walkerEvents.shieldHit}), m_beams({walkerEvents.beamTested, walkerEvents.beamStopped})
{
}

void ShieldHits::forget()
{
    m_hits.forget();
    m_beams.forget();
    m_holds = {};
}

const std::vector<ShieldHit>& ShieldHits::read(const InstrumentData& data, std::size_t count)
{
    if (m_holds.contains(data.playhead()) && m_count == count)
        return m_shown;
    m_count = count;
    const auto isPast = [&data](const auto& entry) { return entry.tick <= data.playhead(); };
    const std::vector<Event>& hits = m_hits.read(data, count, count);
    // A clip's earlier events are listed, though they are not counted.
    const auto pastHits = std::ranges::count_if(hits, isPast);
    std::int64_t number = std::max<std::int64_t>(countOfHits(data), pastHits) - pastHits;
    m_shown.clear();
    for (const Event& hit : hits)
        m_shown.push_back({hit.tick, ++number, hit});
    for (const Event& beam : m_beams.read(data, 2 * count, 2 * count))
        addBeamEvent(m_shown, beam, data.recording());
    std::ranges::stable_sort(m_shown, {}, &ShieldHit::tick);

    const auto past = static_cast<std::size_t>(std::ranges::count_if(m_shown, isPast));
    m_holds = {past == 0 ? 0 : m_shown[past - 1].tick, past == m_shown.size() ? allTicks.last : m_shown[past].tick - 1};
    const std::size_t end = std::min(m_shown.size(), std::max(count, past + count / 4));
    m_shown.resize(end);
    m_shown.erase(m_shown.begin(), m_shown.end() - static_cast<std::ptrdiff_t>(std::min(count, end)));
    for (ShieldHit& shown : m_shown)
        placeHit(shown, data);
    return m_shown;
}

const ShieldHit* currentHit(std::span<const ShieldHit> hits, const InstrumentData& data)
{
    const ShieldHit* current = nullptr;
    for (const ShieldHit& shown : hits) {
        if (shown.tick == data.playhead() && shown.beam && data.isFaulty(*shown.beam))
            return &shown;
        current = shown.tick <= data.playhead() ? &shown : current;
    }
    return current;
}

} // namespace walkerscope::ui
