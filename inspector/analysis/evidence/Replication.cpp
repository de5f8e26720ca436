#include "inspector/analysis/evidence/Replication.h"

#include "inspector/analysis/evidence/ValueHistory.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>

namespace walkerscope::analysis {
namespace {

/// In seconds. This much of the server's history shows whether a value is an old one, and whether it changes at all.
constexpr double historySeconds = 30;

bool isFloat(const FieldInfo& field)
{
    return field.type == FieldType::Single || field.type == FieldType::Real;
}

bool isNumber(const FieldInfo& field)
{
    return isFloat(field) || field.type == FieldType::Integer;
}

bool isNumber(const Value& value)
{
    return typeOf(value) != FieldType::Text && typeOf(value) != FieldType::Bool;
}

double magnitudeOf(const Value& value)
{
    return toAxis(bitsOf(value), typeOf(value));
}

/// Returns whether `start` could be `whole` from a truncated log line.
bool isStartOf(const Value& start, const Value& whole)
{
    return toText(whole).starts_with(toText(start));
}

/// Returns whether the entity has events between the samples. An event may have changed a value and changed it back.
bool hasEventsWithin(const Evidence& evidence, const Series& series, const Samples& samples)
{
    bool found = false;
    forEachEvent(evidence.recording(), series.machine, {samples.all.front().tick(), samples.all.back().tick()},
                 Direction::Forward, [&](const Event& event) {
                     found = event.entity == series.entity && event.entity != noEntity;
                     return !found;
                 });
    return found;
}

/// Returns whether two numbers may be modes or indices, which can go round between two samples and leave no trace.
bool mayBeInCycle(const Value& a, const Value& b)
{
    constexpr double mostModes = 10; // One for each number key.
    const auto isMode = [](const Value& value) {
        return typeOf(value) == FieldType::Integer && std::abs(magnitudeOf(value)) < mostModes;
    };
    return isMode(a) && isMode(b);
}

bool isNamedBy(const FieldInfo& field, const std::string& name)
{
    return field.type != FieldType::EventCount && namesField(name, field.name);
}

bool isListedAsReplicated(const Header& header, const FieldInfo& field)
{
    return std::ranges::any_of(header.replicated, [&](const std::string& name) { return isNamedBy(field, name); });
}

/// Returns whether the server has a frame for this tick and for its neighbours.
bool hasEveryTickAround(const EntitySlice& slice, Tick tick)
{
    const auto& ticks = slice.chunk().ticks();
    const int row = slice.chunk().rowAt(tick);
    const auto before = row > 0 ? ticks[row - 1] : slice.chunk().directory().previousTick;
    return ticks[row] == tick && before.value_or(tick - 1) == tick - 1 &&
           ticks.back() - ticks.front() + 1 == std::ssize(ticks);
}

/// Returns whether the client may have the value ahead of the server. It is not ahead if it has merely kept a value
/// that it got from the server, even if the server returns to that value.
bool mayBeAhead(const Evidence& evidence, const Series& client, const Value& value, Tick tick, double tolerance)
{
    if (evidence.reportsEverything())
        return true;
    const Tick earliest = tick - evidence.allowedLag() - evidence.allowedSkew();
    const Tick taken = heldSince(evidence, client, {earliest, tick});
    const Series server{*evidence.recording().server(), client.entity, client.field};
    const TickRange justBefore{taken - evidence.allowedSkew(), taken};
    return taken > earliest && !ValueHistory(evidence, server, justBefore, tolerance).lastFitBy(value, taken);
}

} // namespace

bool isSameNamedValue(const Value& a, const Value& b, const FieldInfo& field)
{
    return isSameValue(a, b) ||
           (typeOf(a) != typeOf(b) && withName(a, field.enumerants) == withName(b, field.enumerants));
}

std::optional<double> asNumber(const Value& value)
{
    return isNumber(value) ? std::optional(magnitudeOf(value)) : std::nullopt;
}

bool isSameValue(const Value& a, const Value& b)
{
    const auto isNan = [](const Value& value) {
        const FieldType type = typeOf(value);
        return (type == FieldType::Single || type == FieldType::Real) && std::isnan(toAxis(bitsOf(value), type));
    };
    if (typeOf(a) == typeOf(b))
        return a == b || (isNan(a) && isNan(b));
    const bool hasText = typeOf(a) == FieldType::Text || typeOf(b) == FieldType::Text;
    return hasText ? toText(a) == toText(b) : magnitudeOf(a) == magnitudeOf(b);
}

ReplicationRule ruleFor(const Recording& recording, EntityId entity, const FieldInfo& field)
{
    const Header& header = recording.header();
    const FieldDeclaration* declared = nullptr;
    if (!header.declarations.fields.empty())
        declared = header.declarations.field(field.name, entity == noEntity ? "" : kindName(recording.kindOf(entity)));
    if (declared && declared->replicated != Replication::No)
        return {declared->replicated, declared->tolerance, declared->predicted};
    const Replication to = isListedAsReplicated(header, field) ? Replication::All : Replication::No;
    return {to, declared ? declared->tolerance : 0};
}

RowMask rowsSentTo(const Evidence& evidence, const EntitySlice& client, ReplicationRule rule)
{
    if (rule.to != Replication::Owner)
        return rule.to == Replication::All ? ~RowMask{0} : 0;
    // A new owner keeps its old value until the server's value arrives.
    const auto owner = fields::body::owner;
    const auto hasOwnedIt = [&](int row) {
        const TickRange lately{client.tick(row) - evidence.allowedLag() - evidence.allowedSkew(), client.tick(row)};
        return std::ranges::all_of(
            samplesOf(evidence, {client.machine(), client.entity(), owner.id}, lately).all,
            [&](const Samples::Sample& at) { return at.tick() > lately.last || at.slice->get(owner, at.row) == true; });
    };
    const RowMask owned = client.where(owner, std::identity());
    const bool throughout = owned != 0 && owned == client.known(owner.id) && hasOwnedIt(*Rows(owned));
    // The player's own body is the one that the client predicts.
    return (throughout ? owned : rowsWhere(owned, hasOwnedIt)) | client.where(fields::body::predicted, std::identity());
}

SampleFit fitOf(const Value& value, const FieldInfo& field, const Samples& samples, double tolerance)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (const Samples::Sample& sample : samples.all) {
        const Value held = *sample.value(field);
        if (isSameNamedValue(held, value, field))
            return SampleFit::Exact;
        if (isNumber(field) && isNumber(held) && isNumber(value)) {
            low = std::min(low, magnitudeOf(held));
            high = std::max(high, magnitudeOf(held));
        }
    }
    // A log has only some ticks and six digits, so a changing number may have been anywhere near its samples.
    const bool everyTick = samples.longestStep() <= 1;
    if (low > high || (everyTick && !isFloat(field) && tolerance == 0))
        return SampleFit::Outside;
    const double overshoot = everyTick || (!isFloat(field) && field.unit != "%") ? 0 : 0.05 * (high - low);
    const double margin = tolerance + overshoot + (isFloat(field) ? 1e-5 * std::max(std::abs(low), std::abs(high)) : 0);
    const double number = magnitudeOf(value);
    return low - margin <= number && number <= high + margin ? SampleFit::Between : SampleFit::Outside;
}

bool isCloseEnough(const Recording& recording, const Series& client, const Value& value, const Value& servers)
{
    const FieldInfo& field = recording.fields()[client.field];
    if (isSameNamedValue(servers, value, field))
        return true;
    const double tolerance = isNumber(field) ? ruleFor(recording, client.entity, field).tolerance : 0;
    return tolerance > 0 && isNumber(servers) && isNumber(value) &&
           std::abs(magnitudeOf(servers) - magnitudeOf(value)) <= tolerance * (1 + 1e-6);
}

Agreement agreementOf(const Evidence& evidence, const Series& client, const Value& value, Tick tick,
                      std::optional<Tick> snapshotTick)
{
    const EntityId entity = client.entity;
    const FieldInfo& field = evidence.recording().fields()[client.field];
    const Tick when = snapshotTick ? allTicks.clamp(*snapshotTick) : tick;
    const EntitySlice* slice = evidence.serverSlice(entity, when);
    const auto held = slice ? slice->value(field, slice->chunk().rowAt(when)) : std::nullopt;
    if (!held)
        return {};
    if (isCloseEnough(evidence.recording(), client, value, *held))
        return {Agreement::Agrees};
    const double tolerance = isNumber(field) ? ruleFor(evidence.recording(), entity, field).tolerance : 0;
    if (snapshotTick && !evidence.measuresLag() && hasEveryTickAround(*slice, when))
        return {Agreement::Differs, held};

    const Series series{slice->machine(), entity, field.id};
    const Tick skew = evidence.allowedSkew();
    // In a real game, a value that does not travel with the snapshots may be newer than they are.
    const Tick now = evidence.measuresLag() ? std::max(when, tick) : when;
    const Tick first = when - (snapshotTick ? skew : evidence.plainLag());
    const auto fitsIn = [&](const Samples& some) { return fitOf(value, field, some, tolerance) != SampleFit::Outside; };
    if (fitsIn(samplesOf(evidence, series, {first, now})))
        return {Agreement::Agrees};
    const bool isAhead = mayBeAhead(evidence, client, value, tick, tolerance);
    const Samples samples = samplesOf(evidence, series, {first, now + skew});
    if (isAhead && fitsIn(samples))
        return {Agreement::Agrees};
    // The client may show a value that the server had in a lost record, and no lag can be measured for that.
    const TickRange allowed{when - evidence.allowedLag(), when};
    if (!samples.whole() || (evidence.measuresLag() && hasLoss(evidence.recording(), series.machine, allowed)))
        return {};
    // No client can know a value before the server. A client that is a little early predicts it, or has a slow clock.
    const bool looksAhead = isAhead && (!snapshotTick || evidence.measuresLag());
    const Samples next = looksAhead ? samplesOf(evidence, series, {now, now + evidence.allowedLag()}) : Samples{};
    if (fitsIn(next))
        return {};
    const auto around = [&](Tick before, Tick after) {
        return samplesOf(evidence, series, {when - before, when + after});
    };
    const Tick lookBack = evidence.ticksOf(historySeconds);
    const bool mayBeEarly = looksAhead && !next.whole() && fitOf(value, field, around(lookBack, 0)) != SampleFit::Exact;

    // A game that logs on change may still look for changes only now and then.
    const bool onChange = evidence.isFromLogs() && evidence.isLoggedOnChange(series.machine, entity, when);
    const Tick step = onChange ? std::min(samples.longestStep(), evidence.ticksOf(1)) : samples.longestStep();
    const auto isConstant = [&] {
        return step <= evidence.ticksOf(1) && isNumber(field) && !mayBeInCycle(value, *held) &&
               !hasEventsWithin(evidence, series, samples) &&
               std::ranges::all_of(around(lookBack, evidence.allowedLag()).all,
                                   [&](const auto& at) { return *at.value(field) == *held; });
    };
    // A value that the other machine has also had is not the result of truncation.
    const auto mayBeCutOf = [&](const Value& start, const Value& whole, const Series& own, const Series& other,
                                Tick at) {
        return isStartOf(start, whole) && evidence.mayBeCut(own, at) &&
               fitOf(start, field, samplesOf(evidence, other, {at - lookBack, at})) != SampleFit::Exact;
    };
    const bool mayBeCut =
        mayBeCutOf(value, *held, client, series, tick) || mayBeCutOf(*held, value, series, client, when);
    const bool isSure = !mayBeCut && (step <= 1 || isConstant());
    const Tick flicker = isSure ? -1 : step + skew + std::max<Tick>(tick - when, 0);
    return {Agreement::Differs, held, !snapshotTick, std::max(flicker, mayBeEarly ? evidence.allowedLag() - skew : -1)};
}

std::vector<const FieldInfo*> replicatedFields(const Recording& recording)
{
    std::vector<const FieldInfo*> replicated;
    for (const FieldInfo& field : recording.fields().all()) {
        const auto declaresIt = [&field](const FieldDeclaration& declared) {
            return declared.replicated != Replication::No && field.type != FieldType::EventCount &&
                   declared.isAbout(field.name);
        };
        if (isListedAsReplicated(recording.header(), field) ||
            std::ranges::any_of(recording.header().declarations.fields, declaresIt))
            replicated.push_back(&field);
    }
    return replicated;
}

} // namespace walkerscope::analysis
