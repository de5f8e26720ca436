#include "inspector/analysis/Replication.h"

namespace walkerscope::analysis {
namespace {

bool isFloat(const FieldInfo& field)
{
    return field.type == FieldType::Single || field.type == FieldType::Real;
}

bool same(const Value& a, const Value& b, const FieldInfo& field)
{
    return a == b ||
           (isFloat(field) && std::isnan(toAxis(bitsOf(a), field.type)) && std::isnan(toAxis(bitsOf(b), field.type)));
}

/// Whether the server held the value at some time in the range.
Agreement::Kind heldWithin(const Evidence& evidence, WalkerId walker, const FieldInfo& field, const Value& value,
                           TickRange range)
{
    double low = INFINITY;
    double high = -INFINITY;
    bool complete = true;
    bool everyTick = true;
    for (Tick tick = range.last; tick >= std::max<Tick>(range.first, 0);) {
        const Sheet* sheet = evidence.serverSheet(walker, tick);
        if (!sheet) {
            complete = false;
            break;
        }
        const int row = sheet->chunk().rowAt(tick);
        const auto held = (*sheet)[field.id].value(row, field);
        if (held && same(*held, value, field))
            return Agreement::Agrees;
        if (held && (isFloat(field) || field.type == FieldType::Integer)) {
            low = std::min(low, toAxis(bitsOf(*held), field.type));
            high = std::max(high, toAxis(bitsOf(*held), field.type));
        }
        complete = complete && held;
        everyTick = everyTick && sheet->tick(row) == tick;
        tick = sheet->tick(row) - 1;
    }
    // A log has only some ticks and six digits, so a running number may have been anywhere near its samples.
    if (low <= high && (isFloat(field) || (!everyTick && field.unit == "%"))) {
        const double margin = (everyTick ? 0 : 0.05 * (high - low)) + 1e-5 * std::max(std::abs(low), std::abs(high));
        const double number = toAxis(bitsOf(value), field.type);
        if (low - margin <= number && number <= high + margin)
            return Agreement::Agrees;
    }
    return complete ? Agreement::Differs : Agreement::Unknown;
}

/// Whether the server has a frame for this tick and for those beside it.
bool hasEveryTickAround(const Sheet& sheet, Tick tick)
{
    const auto& ticks = sheet.chunk().ticks();
    const int row = sheet.chunk().rowAt(tick);
    const auto before = row > 0 ? ticks[row - 1] : sheet.chunk().directory().previousTick;
    return ticks[row] == tick && before.value_or(tick - 1) == tick - 1 &&
           ticks.back() - ticks.front() + 1 == std::ssize(ticks);
}

} // namespace

Agreement agreementOf(const Evidence& evidence, WalkerId walker, const FieldInfo& field, const Value& value, Tick tick,
                      std::optional<Tick> snapshotTick)
{
    const Tick when = snapshotTick ? allTicks.clamp(*snapshotTick) : tick;
    const Sheet* sheet = evidence.serverSheet(walker, when);
    const auto held = sheet ? (*sheet)[field.id].value(sheet->chunk().rowAt(when), field) : std::nullopt;
    if (!held)
        return {};
    if (same(*held, value, field))
        return {Agreement::Agrees};
    const Recording& recording = evidence.recording();
    if (when > recording.machines()[*recording.server()].ticks().last + evidence.allowedLag())
        return {};
    if (snapshotTick && hasEveryTickAround(*sheet, when))
        return {Agreement::Differs, held};
    const Tick skew = evidence.allowedSkew();
    const TickRange range{when - (snapshotTick ? skew : evidence.allowedLag()), when + skew};
    return {heldWithin(evidence, walker, field, value, range), held, !snapshotTick};
}

std::vector<const FieldInfo*> replicatedFields(const Recording& recording)
{
    std::vector<const FieldInfo*> replicated;
    for (const FieldInfo& field : recording.fields().all()) {
        const auto names = [&](const std::string& name) {
            return field.name.starts_with(name) && (field.name.size() == name.size() || field.name[name.size()] == '.');
        };
        if (field.type != FieldType::EventCount && std::ranges::any_of(recording.header().replicated, names))
            replicated.push_back(&field);
    }
    return replicated;
}

} // namespace walkerscope::analysis
