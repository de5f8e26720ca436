#include "inspector/analysis/Replication.h"

#include "protocol/model/Text.h"

#include <fmt/format.h>

namespace walkerscope::analysis {
namespace {

/// Seconds. What the server had for so long shows whether a value is an old one, and whether it moves at all.
constexpr double habitsShowWithin = 30;

bool isFloat(const FieldInfo& field)
{
    return field.type == FieldType::Single || field.type == FieldType::Real;
}

bool isNumber(const FieldInfo& field)
{
    return isFloat(field) || field.type == FieldType::Integer;
}

/// Whether a line that was cut short could have made one of the other.
bool oneStartsTheOther(const Value& a, const Value& b)
{
    const std::string first = toText(a);
    const std::string second = toText(b);
    return first.starts_with(second) || second.starts_with(first);
}

/// Something that happened may have moved a value there and back.
bool hasEventsWithin(const Evidence& evidence, const Series& series, const Samples& samples)
{
    bool found = false;
    forEachEvent(evidence.recording(), series.machine, {samples.all.front().tick(), samples.all.back().tick()},
                 Direction::Forward, [&](const Event& event) {
                     found = event.entity() == series.entity && event.entity() != noEntity;
                     return !found;
                 });
    return found;
}

bool isNamedBy(const FieldInfo& field, const std::string& name)
{
    return field.type != FieldType::EventCount && namesField(name, field.name);
}

bool isListedAsReplicated(const Header& header, const FieldInfo& field)
{
    return std::ranges::any_of(header.replicated, [&](const std::string& name) { return isNamedBy(field, name); });
}

/// The fields that are always compared are no choice of the user's.
std::vector<std::string> usersReplicatedNames(const Recording& recording)
{
    std::vector<std::string> names = recording.header().replicated;
    for (const FieldDeclaration& field : recording.header().declarations.fields) {
        const bool kindOccurs = field.kind.empty() || recording.entityTable().kinds().contains(field.kind);
        if (field.replicated != Replication::No && kindOccurs && std::ranges::count(names, field.name) == 0)
            names.push_back(field.name);
    }
    std::erase_if(names, [](const std::string& name) {
        return std::ranges::any_of(builtinFields(), [&](const BuiltinField& field) {
            return field.info.replicated && isNamedBy(field.info, name);
        });
    });
    return names;
}

/// Whether the server has a frame for this tick and for those beside it.
bool hasEveryTickAround(const EntitySlice& slice, Tick tick)
{
    const auto& ticks = slice.chunk().ticks();
    const int row = slice.chunk().rowAt(tick);
    const auto before = row > 0 ? ticks[row - 1] : slice.chunk().directory().previousTick;
    return ticks[row] == tick && before.value_or(tick - 1) == tick - 1 &&
           ticks.back() - ticks.front() + 1 == std::ssize(ticks);
}

} // namespace

bool isSameValue(const Value& a, const Value& b)
{
    const auto isNan = [](const Value& value) {
        const FieldType type = typeOf(value);
        return (type == FieldType::Single || type == FieldType::Real) && std::isnan(toAxis(bitsOf(value), type));
    };
    return a == b || (isNan(a) && isNan(b));
}

ReplicationRule ruleFor(const Recording& recording, EntityId entity, const FieldInfo& field)
{
    const Header& header = recording.header();
    const FieldDeclaration* declared =
        header.declarations.fields.empty()
            ? nullptr
            : header.declarations.field(field.name, entity == noEntity ? "" : kindName(recording.kindOf(entity)));
    if (declared && declared->replicated != Replication::No)
        return {declared->replicated, declared->tolerance};
    return {isListedAsReplicated(header, field) ? Replication::All : Replication::No,
            declared ? declared->tolerance : 0};
}

RowMask rowsSentTo(const Evidence& evidence, const EntitySlice& client, ReplicationRule rule)
{
    if (rule.to != Replication::Owner)
        return rule.to == Replication::All ? ~RowMask{0} : 0;
    // A new owner has its old value until the server's reaches it.
    const auto owner = fields::body::owner;
    const auto hasOwnedIt = [&](int row) {
        const TickRange lately{client.tick(row) - evidence.allowedLag() - evidence.allowedSkew(), client.tick(row)};
        return std::ranges::all_of(
            samplesOf(evidence, {client.machine(), client.entity(), owner.id}, lately).all,
            [&](const Samples::Sample& at) { return at.tick() > lately.last || at.slice->get(owner, at.row) == true; });
    };
    const RowMask owned = client.where(owner, std::identity());
    const bool throughout = owned != 0 && owned == client.known(owner.id) && hasOwnedIt(*Rows(owned));
    return throughout ? owned : rowsWhere(owned, hasOwnedIt);
}

SampleFit fitOf(const Value& value, const FieldInfo& field, const Samples& samples, double tolerance)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (const Samples::Sample& sample : samples.all) {
        const Value held = *sample.value(field);
        if (isSameValue(held, value))
            return SampleFit::Exact;
        if (isNumber(field)) {
            low = std::min(low, toAxis(bitsOf(held), field.type));
            high = std::max(high, toAxis(bitsOf(held), field.type));
        }
    }
    // A log has only some ticks and six digits, so a running number may have been anywhere near its samples.
    const bool everyTick = samples.longestStep() <= 1;
    if (low > high || (everyTick && !isFloat(field) && tolerance == 0))
        return SampleFit::Outside;
    const double overshoot = everyTick || (!isFloat(field) && field.unit != "%") ? 0 : 0.05 * (high - low);
    const double margin = tolerance + overshoot + (isFloat(field) ? 1e-5 * std::max(std::abs(low), std::abs(high)) : 0);
    const double number = toAxis(bitsOf(value), field.type);
    return low - margin <= number && number <= high + margin ? SampleFit::Between : SampleFit::Outside;
}

Agreement agreementOf(const Evidence& evidence, EntityId entity, const FieldInfo& field, const Value& value, Tick tick,
                      std::optional<Tick> snapshotTick)
{
    const Tick when = snapshotTick ? allTicks.clamp(*snapshotTick) : tick;
    const EntitySlice* slice = evidence.serverSlice(entity, when);
    const auto held = slice ? (*slice)[field.id].value(slice->chunk().rowAt(when), field) : std::nullopt;
    if (!held)
        return {};
    if (isSameValue(*held, value))
        return {Agreement::Agrees};
    const double tolerance = isNumber(field) ? ruleFor(evidence.recording(), entity, field).tolerance : 0;
    if (tolerance > 0 &&
        std::abs(toAxis(bitsOf(*held), field.type) - toAxis(bitsOf(value), field.type)) <= tolerance * (1 + 1e-6))
        return {Agreement::Agrees};
    if (snapshotTick && !evidence.isFromLogs() && hasEveryTickAround(*slice, when))
        return {Agreement::Differs, held};

    const Series series{slice->machine(), entity, field.id};
    const Tick skew = evidence.allowedSkew();
    const Samples samples =
        samplesOf(evidence, series, {when - (snapshotTick ? skew : evidence.allowedLag()), when + skew});
    if (fitOf(value, field, samples, tolerance) != SampleFit::Outside)
        return {Agreement::Agrees};
    if (!samples.whole())
        return {};
    // No client can know a value before the server. One that is a little early predicts it, or has a slow clock.
    const Samples next = snapshotTick ? Samples{} : samplesOf(evidence, series, {when, when + evidence.allowedLag()});
    if (fitOf(value, field, next, tolerance) != SampleFit::Outside)
        return {};
    const auto around = [&](Tick before, Tick after) {
        return samplesOf(evidence, series, {when - before, when + after});
    };
    const Tick lookBack = evidence.ticksOf(habitsShowWithin);
    const bool mayBeEarly =
        !snapshotTick && !next.whole() && fitOf(value, field, around(lookBack, 0)) != SampleFit::Exact;

    // A game that logs on change may still look for changes only now and then.
    const bool onChange = evidence.isFromLogs() && evidence.isLoggedOnChange(series.machine, entity, when);
    const Tick step = onChange ? std::min(samples.longestStep(), evidence.ticksOf(1)) : samples.longestStep();
    const auto rests = [&] {
        return step <= evidence.ticksOf(1) && isNumber(field) && !hasEventsWithin(evidence, series, samples) &&
               std::ranges::all_of(around(lookBack, evidence.allowedLag()).all,
                                   [&](const auto& at) { return *at.value(field) == *held; });
    };
    const bool mayBeCut = evidence.isFromLogs() && oneStartsTheOther(value, *held);
    const bool isSure = !mayBeCut && (step <= 1 || rests());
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

std::vector<std::string> missingReplicatedNames(const Recording& recording)
{
    const auto& table = recording.fields().all();
    const auto hasRole = [&](Role role) {
        return std::ranges::count(recording.machines(), role, &MachineInfo::role) > 0;
    };
    std::vector<std::string> lines;
    for (const std::string& name : usersReplicatedNames(recording)) {
        const auto isKnownTo = [&](std::optional<Role> role) {
            return std::ranges::any_of(table, [&](const FieldInfo& field) {
                return isNamedBy(field, name) && everKnows(recording, role, field);
            });
        };
        if (!isKnownTo(std::nullopt))
            lines.push_back("replicated: " + unknownName("watch", name, knownNames(recording)));
        else if (hasRole(Role::Server) && !isKnownTo(Role::Server))
            lines.push_back(fmt::format("replicated: the server has no {}", inQuotes(name)));
        else if (hasRole(Role::Client) && !isKnownTo(Role::Client))
            lines.push_back(fmt::format("replicated: no client has {}", inQuotes(name)));
    }
    return lines;
}

std::vector<std::string> uncomparedReplicatedNames(const Recording& recording, const std::set<std::string>& compared)
{
    std::vector<std::string> lines;
    for (const std::string& name : usersReplicatedNames(recording)) {
        if (std::ranges::none_of(compared, [&](const std::string& field) { return isNamedBy({.name = field}, name); }))
            lines.push_back(fmt::format("replicated: the server and a client never have {} for one entity at one time",
                                        inQuotes(name)));
    }
    return lines;
}

} // namespace walkerscope::analysis
