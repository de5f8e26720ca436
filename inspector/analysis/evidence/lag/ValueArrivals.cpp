#include "inspector/analysis/evidence/lag/ValueArrivals.h"

#include "inspector/analysis/evidence/Replication.h"
#include "inspector/analysis/evidence/ValueHistory.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"

namespace walkerscope::analysis {
namespace {

/// In seconds. A value that changes more often than this is matched only this often.
constexpr double valuesMatchedEvery = 0.25;

} // namespace

void ValueArrivals::follow(const EntitySlice& slice, RowMask rows, Observations& observed)
{
    const Recording& recording = m_evidence.recording();
    if (std::exchange(m_fieldCount, recording.fields().size()) != recording.fields().size())
        m_replicated = replicatedFields(recording);
    for (const FieldInfo* field : m_replicated) {
        if (const RowMask backed = slice.has(field->id) ? rows & m_evidence.backed(slice, field->id) : 0)
            followField(slice, backed, *field, observed);
    }
}

bool ValueArrivals::isAtRest(const EntitySlice& slice) const
{
    // Whether an owner's value is followed depends on how long the client has owned the body.
    return std::ranges::none_of(m_replicated, [&](const FieldInfo* field) {
        return slice.has(field->id) &&
               ruleFor(m_evidence.recording(), slice.entity(), *field).to == Replication::Owner &&
               (slice.where(fields::body::owner, std::identity()) != 0 || m_held.contains({slice.entity(), field->id}));
    });
}

void ValueArrivals::carryOver(const Rest& rest)
{
    for (auto held = m_held.lower_bound({rest.entity, 0}); held != m_held.end() && held->first.first == rest.entity;
         ++held)
        rest.carry(held->second.lastSeen);
}

void ValueArrivals::forget(EntityId entity, Tick tick)
{
    for (auto held = m_held.lower_bound({entity, 0}); held != m_held.end() && held->first.first == entity;)
        held = held->second.lastSeen < tick ? m_held.erase(held) : std::next(held);
}

ValueArrivals::Held ValueArrivals::firstValue(const EntitySlice& slice, Tick tick, Value value) const
{
    const auto copy = m_evidence.copies().originOf(slice.machine(), slice.entity(), tick);
    return {.value = std::move(value),
            .lastSeen = tick,
            .heard = tick - m_evidence.ticksOf(lagLimits::longestBlock),
            .copyMade = copy ? copy->tick : tick};
}

void ValueArrivals::followField(const EntitySlice& slice, RowMask rows, const FieldInfo& field, Observations& observed)
{
    const Recording& recording = m_evidence.recording();
    const Series client{slice.machine(), slice.entity(), field.id};
    const auto constant = field.type == FieldType::Text ? std::nullopt : slice.constant(field.id);
    const auto found = m_held.find({client.entity, field.id});
    // Fast path: most values are constant most of the time.
    if (found != m_held.end() && constant && typeOf(found->second.value) == field.type &&
        bitsOf(found->second.value) == *constant) {
        found->second.lastSeen = slice.tick(std::bit_width(rows) - 1);
        return;
    }
    const Column& column = slice[field.id];
    const ReplicationRule rule = ruleFor(recording, client.entity, field);
    rows &= rowsSentTo(m_evidence, slice, rule);
    Held* held = found == m_held.end() ? nullptr : &found->second;
    std::optional<Bits> lastBits;
    for (const int row : Rows(rows)) {
        const Tick tick = slice.tick(row);
        if (std::exchange(lastBits, column.values[row]) == column.values[row]) {
            held->lastSeen = tick;
            continue;
        }
        Value value = *column.value(row, field);
        if (held && isSameValue(held->value, value)) {
            held->lastSeen = tick;
            continue;
        }
        const auto copy = m_evidence.copies().originOf(client.machine, client.entity, tick);
        if (!held || (copy && copy->tick > held->lastSeen) ||
            recording.hasGap(client.machine, {held->lastSeen, tick})) {
            held = &(m_held[{client.entity, field.id}] = firstValue(slice, tick, std::move(value)));
            continue;
        }
        if (rule.isPredicted) {
            ++observed.predictions;
            if (isCorrection(client, held->value, value, tick, rule.tolerance))
                observed.corrections.push_back(
                    {tick, recording.entityName(client.entity), field.name,
                     std::abs(asNumber(value).value_or(0) - asNumber(held->value).value_or(0))});
        } else if (tick >= held->nextMatch) {
            held->nextMatch = tick + m_evidence.ticksOf(valuesMatchedEvery);
            if (const auto delivery = deliveryOf(client, *held, value, tick, rule.tolerance)) {
                held->heard = std::max(held->heard, std::min(delivery->newest, tick));
                observed.deliveries.push_back(*delivery);
            }
        }
        held->value = std::move(value);
        held->lastSeen = tick;
        held->copyMade.reset();
    }
}

std::optional<Delivery> ValueArrivals::deliveryOf(const Series& client, const Held& before, const Value& value,
                                                  Tick tick, double tolerance) const
{
    const Series server{*m_evidence.recording().server(), client.entity, client.field};
    const Tick last = tick + m_evidence.allowedSkew();
    const Tick first = std::max(before.heard, tick - m_evidence.ticksOf(lagLimits::history));
    std::optional<Delivery> delivery;
    searchBack(m_evidence, server, {first, last}, tolerance, [&](const ValueHistory& history) {
        // A value that flips may fit twice. It has then most likely come from the past.
        auto run = history.lastFitBy(value, tick);
        const auto ahead = history.lastFitBy(value, last);
        const auto& runs = history.runs();
        if (!run || (ahead != run && (*run == 0 || runs[*run].ticks.first <= before.heard)))
            run = ahead;
        // The server has left that value, and may have come back to it before its next sample.
        const auto isBack = [&](std::size_t next) {
            return next < runs.size() && history.fits(next, value) && runs[next - 1].ticks.last < last &&
                   tick - runs[next - 1].ticks.first > m_evidence.ticksOf(lagLimits::late);
        };
        if (run && isBack(*run + 2))
            *run += 2;
        delivery.reset();
        // The first run may have begun before the ticks that were read. That matters unless the copy is newer still.
        const bool mayBeOlder = run == 0U && !history.reachesStart();
        if (!run || (!before.copyMade && (mayBeOlder || runs[*run].ticks.first <= before.heard)))
            return false;
        delivery = deliveryIn(history, *run, before, tick);
        return history.lastFit(before.value, *run).has_value() || runs.front().ticks.first <= before.copyMade;
    });
    if (!delivery)
        delivery = leadOf(server, value, tick, tolerance);
    if (!delivery)
        return std::nullopt;
    delivery->sort = {Sort::Value, client.field};
    delivery->entity = client.entity;
    delivery->arrived = tick;
    // A sampled value may have arrived at any time since the sample before.
    const bool isExact = tick - before.lastSeen <= m_evidence.ticksOf(valuesMatchedEvery) ||
                         (m_evidence.isFromLogs() && m_evidence.isLoggedOnChange(client.machine, client.entity, tick));
    delivery->waited = isExact ? tick : before.lastSeen;
    if (!before.copyMade)
        delivery->cameWithSnapshot = cameWithSnapshot(client, *delivery, before.lastSeen);
    return delivery;
}

/// Returns a delivery from the future, if the server takes a value soon after the client.
std::optional<Delivery> ValueArrivals::leadOf(const Series& server, const Value& value, Tick tick,
                                              double tolerance) const
{
    const ValueHistory next(m_evidence, server, {tick, tick + m_evidence.allowedLag()}, tolerance);
    for (std::size_t run = 0; run < next.runs().size(); ++run) {
        if (const Tick taken = next.runs()[run].ticks.first; next.fits(run, value))
            return run > 0 ? std::optional(Delivery{.sent = taken, .newest = taken}) : std::nullopt;
    }
    return std::nullopt;
}

/// Returns a delivery with the server's ticks of a change to the value of that run.
Delivery ValueArrivals::deliveryIn(const ValueHistory& history, std::size_t run, const Held& before, Tick tick) const
{
    const auto& runs = history.runs();
    const auto left = history.lastFit(before.value, run);
    // A new copy that begins with a value of its own waits for the server's from the start.
    const std::size_t firstMissed = left ? *left + 1 : (before.copyMade ? 0 : run);
    const auto startOf = [&](std::size_t index) {
        return std::max(runs[index].ticks.first, before.copyMade.value_or(0));
    };
    Delivery delivery{.sent = startOf(firstMissed), .newest = startOf(run)};
    // A client that is sampled more often than the server shows some changes first, even if it predicts nothing.
    if (delivery.newest > tick && run > 0 && runs[run - 1].ticks.last < tick) {
        delivery.newest = tick;
        delivery.sent = std::min(delivery.sent, tick);
        delivery.mayLead = true;
    }
    for (std::size_t skipped = firstMissed; skipped < run; ++skipped) {
        if (startOf(skipped + 1) - startOf(skipped) > m_evidence.ticksOf(lagLimits::longestSkip))
            delivery.doubt = Delivery::SkipsValue;
    }
    const bool lasted =
        run + 1 < runs.size() && startOf(run + 1) - startOf(run) > m_evidence.ticksOf(lagLimits::longestSkip);
    if (lasted && tick - startOf(run + 1) <= m_evidence.ticksOf(lagLimits::late))
        delivery.doubt = Delivery::ComesWithNextChange;
    return delivery;
}

std::optional<bool> ValueArrivals::cameWithSnapshot(const Series& client, const Delivery& delivery, Tick lastSeen) const
{
    const auto snapshotAt = [&](Tick tick) {
        const EntitySlice* slice = m_evidence.sliceAt(client.machine, client.entity, tick);
        return slice ? slice->get(fields::net::snapshotTick, slice->chunk().rowAt(tick)) : std::nullopt;
    };
    const auto before = snapshotAt(lastSeen);
    const auto after = snapshotAt(delivery.arrived);
    if (!before || !after)
        return std::nullopt;
    // A game that logs milliseconds rounds them to ticks.
    const Tick rounding = m_evidence.isFromLogs() ? 1 : 0;
    if (*before >= delivery.newest + rounding)
        return false;
    return *after > *before && *after >= delivery.newest - rounding ? std::optional(true) : std::nullopt;
}

/// Returns whether a client's change goes to a value that the server has, and is no step that the server also takes.
bool ValueArrivals::isCorrection(const Series& client, const Value& from, const Value& to, Tick tick,
                                 double tolerance) const
{
    // A client may miss this many values in between, since several updates can arrive in one frame.
    constexpr std::size_t mostSkipped = 2;
    const Series server{*m_evidence.recording().server(), client.entity, client.field};
    const ValueHistory history(m_evidence, server, {tick - m_evidence.allowedLag(), tick + m_evidence.allowedLag()},
                               tolerance);
    for (std::size_t run = 1; run < history.runs().size(); ++run) {
        const auto left = history.fits(run, to) ? history.lastFit(from, run) : std::nullopt;
        if (left && run - *left <= mostSkipped + 1)
            return false;
    }
    return history.lastFitBy(to, tick + m_evidence.allowedSkew()).has_value();
}

} // namespace walkerscope::analysis
