#include "inspector/walker/cards/LoadoutInstrument.h"

#include "inspector/model/MachineFolding.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {

using analysis::formatNumber;
namespace loadout = fields::loadout;

LoadoutInstrument::LoadoutInstrument(const Session& session)
    : InstrumentDrawing(session, instruments::loadout, "Loadout")
{
}

InstrumentDrawing::Content LoadoutInstrument::content() const
{
    return state().knows(loadout::word.id) ? Content::Full : Content::Nothing;
}

bool LoadoutInstrument::isActive() const
{
    return std::ranges::any_of(fields::loadout::swapProgress,
                               [this](auto progress) { return state().orZero(progress) > 0; });
}

QStringList LoadoutInstrument::summary() const
{
    const std::int32_t word = state().orZero(loadout::word);
    return {qformat("{} · 0x{:X}", word, static_cast<std::uint32_t>(word))};
}

std::string LoadoutInstrument::moduleName(int hardpoint, int index) const
{
    if (index == 0)
        return "empty";
    if (const Module* module = header().module(hardpoint, index))
        return module->label;
    return header().modules.empty() ? fmt::format("module {}", index) : "no such module";
}

bool LoadoutInstrument::isStale(const State& copy, int hardpoint) const
{
    const auto word = copy.get(loadout::word);
    const auto mounted = copy.get(loadout::mounted[hardpoint]);
    const int wanted = slotOf(word.value_or(0), hardpoint);
    const bool exists = header().modules.empty() || header().module(hardpoint, wanted);
    return word && mounted && *mounted != (exists ? wanted : 0);
}

void LoadoutInstrument::drawBody(Canvas& canvas, QRectF area)
{
    paintBits(canvas, takeTop(area, 31), state().orZero(loadout::word));
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint)
        paintHardpoint(canvas, takeTop(area, 17), hardpoint);
    paintMachines(canvas, takeTop(area, 19));
    paintPayload(canvas, area);
}

void LoadoutInstrument::paintBits(Canvas& canvas, const QRectF& area, std::int32_t word) const
{
    const Theme& theme = canvas.theme();
    const Series series{session().machine(), entity(), loadout::word.id};
    const auto earlier =
        recording().valueAt(series, std::max(recording().ticks().first, session().playhead() - header().tickRate / 2));
    const std::uint32_t changed = earlier ? static_cast<std::uint32_t>(word ^ std::get<std::int64_t>(*earlier)) : 0;
    constexpr qreal cell = 9.6;
    const qreal stride = (area.width() - bitsPerHardpoint * cell + 1) / (hardpointCount - 1);
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const QRectF group(area.left() + (hardpointCount - 1 - hardpoint) * stride, area.top() + 1,
                           bitsPerHardpoint * cell - 1, 16);
        for (int column = 0; column < bitsPerHardpoint; ++column) {
            const int bit = (hardpoint + 1) * bitsPerHardpoint - 1 - column;
            const bool set = (word >> bit & 1) != 0;
            const QRectF box(group.left() + column * cell, group.top(), cell - 1, group.height());
            const bool lit = (changed >> bit & 1) != 0;
            QColor digitColour = set ? theme.onAccent : theme.muted;
            if (lit) {
                digitColour = theme.sunken;
                canvas.box(box, theme.text);
                canvas.box({box.left(), box.top() - 4, box.width(), 2}, theme.text, 1);
            } else {
                canvas.box(box, set ? theme.accent : theme.raised);
            }
            canvas.text(box, set ? "1" : "0", {digitColour, Theme::Font::SmallFigures, Qt::AlignHCenter});
        }
        canvas.text(group.translated(0, 15), QString::number(hardpoint),
                    {theme.faint, Theme::Font::Small, Qt::AlignHCenter});
        canvas.hotspot({group,
                        qformat("Bits {} to {}: the {}", hardpoint * bitsPerHardpoint,
                                (hardpoint + 1) * bitsPerHardpoint - 1, hardpoints[hardpoint].name),
                        highlightOf(WalkerPart::Hardpoint, hardpoint)});
    }
}

void LoadoutInstrument::paintHardpoint(Canvas& canvas, const QRectF& row, int hardpoint) const
{
    const Theme& theme = canvas.theme();
    const int wanted = slotOf(state().orZero(loadout::word), hardpoint);
    const Module* module = header().module(hardpoint, wanted);
    const float progress = state().orZero(loadout::swapProgress[hardpoint]);
    std::string name = moduleName(hardpoint, wanted);
    QString tail = module ? qformat("{:.1f} t", module->weight) : "";
    QColor tailColour = theme.muted;
    if (progress > 0) {
        canvas.box({row.left() - 3, row.top() + 1, (row.width() + 6) * std::min(progress, 1.0F), row.height() - 1},
                   withAlpha(theme.accent, 0.3F));
        if (const auto pending = state().get(loadout::pending[hardpoint]))
            name = "→ " + moduleName(hardpoint, *pending);
        tail = qformat("{:.0f} %", 100 * progress);
        tailColour = theme.text;
    } else if (isStale(state(), hardpoint)) {
        tail = qformat("has {}", state().orZero(loadout::mounted[hardpoint]));
        tailColour = theme.warning;
    }
    canvas.text(row, qformat("{} {}", hardpoint, hardpoints[hardpoint].name), {theme.muted});
    canvas.text({row.left() + 88, row.top(), 18, row.height()}, QString::number(wanted),
                {theme.text, Theme::Font::Small, Qt::AlignRight});
    const qreal taken = canvas.text(row, tail, {tailColour, Theme::Font::Small, Qt::AlignRight});
    canvas.text(row.adjusted(113, 0, -taken - 4, 0), qs(name),
                {wanted == 0 && !(progress > 0) ? theme.faint : theme.text});

    QStringList tip;
    for (const MachineId machine : foremostMachines(session(), entity())) {
        const State* copy = session().state(machine, entity());
        const auto word = copy ? copy->get(loadout::word) : std::nullopt;
        const auto mounted = copy ? copy->get(loadout::mounted[hardpoint]) : std::nullopt;
        const auto named = [&](int index) { return fmt::format("{} ({})", moduleName(hardpoint, index), index); };
        if (word)
            tip.append(session().nameOf(machine) + qformat(" wants {} and has {}", named(slotOf(*word, hardpoint)),
                                                           mounted ? named(*mounted) : "an unknown module"));
    }
    canvas.hotspot({row, tip.join('\n'), highlightOf(WalkerPart::Hardpoint, hardpoint)});
}

void LoadoutInstrument::paintMachines(Canvas& canvas, const QRectF& row) const
{
    const Theme& theme = canvas.theme();
    QStringList agreeing;
    QStringList stale;
    QStringList behind;
    for (const MachineId machine : foremostMachines(session(), entity())) {
        const State* copy = session().state(machine, entity());
        if (!copy || !copy->knows(loadout::word.id) || !knowsGroup(*copy, "loadout.mounted"))
            continue;
        const qsizetype faults = stale.size();
        for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
            if (isStale(*copy, hardpoint))
                stale.append(session().nameOf(machine) +
                             qformat(" has {} ({})", moduleName(hardpoint, copy->orZero(loadout::mounted[hardpoint])),
                                     hardpoints[hardpoint].name));
        }
        if (copy->get(loadout::word) != state().get(loadout::word))
            behind.append(session().nameOf(machine) + qformat(" has word {}", copy->orZero(loadout::word)));
        else if (stale.size() == faults)
            agreeing.append(session().nameOf(machine));
    }
    if (!stale.isEmpty() || !behind.isEmpty())
        canvas.text(row, dotted(stale + behind), {stale.isEmpty() ? theme.accent : theme.warning});
    else
        canvas.text(row, agreeing.isEmpty() ? "mounted modules unknown" : "mounted as wanted on " + agreeing.join(", "),
                    {theme.faint});
}

void LoadoutInstrument::paintPayload(Canvas& canvas, QRectF area) const
{
    const Theme& theme = canvas.theme();
    const auto payload = state().get(loadout::payload);
    const auto topSpeed = state().get(loadout::topSpeed);
    const auto heavy = header().tuningNumber("loadout.heavy_payload");
    const QRectF bar = takeTop(area, 14).adjusted(0, 5, 0, -3);
    const QRectF scale = takeTop(area, 14);
    if (payload) {
        const double most = std::max({1.5 * heavy.value_or(20), 1.05 * *payload, 1.0});
        canvas.gauge(bar, *payload / most, theme.accent);
        canvas.text(scale, qformat("{} t payload", formatNumber(*payload)), {theme.muted});
        if (const qreal x = bar.left() + bar.width() * heavy.value_or(0) / most; heavy) {
            canvas.line({x, bar.top() - 3}, {x, bar.bottom() + 3}, theme.text, 1.5);
            canvas.text({std::max(x - 8, bar.left() + 90), scale.top(), 50, scale.height()},
                        qformat("{} t", formatNumber(*heavy)), {theme.muted});
        }
    }
    std::string sum = "top speed ";
    if (const auto base = header().tuningNumber("loadout.base_speed"); base && payload) {
        const float rate = header().tuningNumber("loadout.speed_per_tonne").value_or(1);
        const float least = header().tuningNumber("loadout.least_speed").value_or(0);
        const bool floored = *base - rate * *payload < least;
        sum = fmt::format("{} − {}{}", formatNumber(*base), rate == 1 ? "" : formatNumber(rate) + " × ",
                          formatNumber(*payload));
        if (floored)
            sum = fmt::format("max({}, {})", formatNumber(least), sum);
        if (const auto factor = header().tuningNumber("loadout.heavy_factor"); factor && heavy && *payload > *heavy)
            sum = fmt::format("{} × {}", floored ? sum : '(' + sum + ')', formatNumber(*factor));
        sum += " = ";
    }
    if (topSpeed)
        canvas.text(area, qformat("{}{} km/h", sum, formatNumber(*topSpeed, 3)), {theme.text, Theme::Font::Body});
    else
        canvas.text(area, "top speed unknown", {theme.faint, Theme::Font::Body});
    canvas.hotspot({area, "Top speed under this payload"});
}

} // namespace walkerscope::ui
