#include "inspector/views/cards/DeclaredCard.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/Expressions.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/Standing.h"
#include "recordings/store/Queries.h"

#include <numeric>

namespace walkerscope::ui {

namespace {

constexpr qreal headingHeight = 18;
constexpr qreal rowSpacing = 5;
constexpr qreal gaugeHeight = 12;
constexpr qreal curveHeight = 32;
constexpr qreal cellHeight = 17;
constexpr int curveSeconds = 10;

qreal heightOf(const CardRow& row)
{
    switch (row.look) {
    case CardRow::Gauge: return headingHeight + gaugeHeight + curveHeight;
    case CardRow::Number: return headingHeight + curveHeight - 10;
    case CardRow::Strip: return headingHeight + cellHeight + 2;
    case CardRow::Bits: return headingHeight + cellHeight + Canvas::lineHeight + 2;
    default: return headingHeight;
    }
}

/// Returns the value as a number; nullopt for text and for non-finite numbers.
std::optional<double> numberIn(const std::optional<Value>& value)
{
    const double number = value && typeOf(*value) != FieldType::Text ? toAxis(bitsOf(*value), typeOf(*value)) : NAN;
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Returns the value's bits as an integer; nullopt unless it is a whole number.
std::optional<std::uint64_t> wordIn(const std::optional<Value>& value)
{
    if (value && typeOf(*value) == FieldType::Integer)
        return bitsOf(*value);
    const auto number = numberIn(value);
    return number && std::abs(*number) < 0x1p53 && *number == std::floor(*number)
               ? std::optional(toBits(static_cast<std::int64_t>(*number)))
               : std::nullopt;
}

} // namespace

DeclaredCard::DeclaredCard(Session& session, CardDeclaration declared, QWidget* parent)
    : Card(session, instrumentOf(declared), qs(declared.title), parent), m_declared(std::move(declared))
{
}

Card::Content DeclaredCard::content() const
{
    if (!m_declared.isFor(recording().kindOf(entity())))
        return Content::Nothing;
    const auto isKnown = [this](const CardRow& row) {
        return valueOn(session().machine(), row) || valueOn(recording().server().value_or(-1), row);
    };
    return std::ranges::any_of(rowsOf(session(), m_declared, entity()), isKnown) ? Content::Full : Content::Nothing;
}

int DeclaredCard::contentHeight() const
{
    qreal height = 6;
    for (const CardRow& row : rowsOf(session(), m_declared, entity()))
        height += heightOf(row) + rowSpacing;
    return qRound(height);
}

std::optional<Value> DeclaredCard::valueOn(MachineId machine, const CardRow& row) const
{
    if (const auto& expression =
            row.expression.empty() ? std::nullopt : session().expressions().parse(row.expression).expression)
        return session()
            .expressions()
            .valueAt({row.expression, {machine, row.subject}, when() == Session::When::InOtherRun},
                     session().playhead())
            .value(*expression, 0);
    const State* state = row.field ? session().state(machine, row.subject, when()) : nullptr;
    return state ? state->value(*row.field) : std::nullopt;
}

QString DeclaredCard::textOn(MachineId machine, const CardRow& row) const
{
    const auto value = valueOn(machine, row);
    if (!value)
        return row.field || !row.expression.empty() ? "unknown" : "not in this recording";
    if (row.look != CardRow::Vector)
        return row.textOf(*value);
    if (!row.expression.empty())
        return session().expressions().textAt(
            {row.expression, {machine, row.subject}, when() == Session::When::InOtherRun}, session().playhead());
    QStringList parts;
    for (const char* axis : {".x", ".y", ".z"}) {
        CardRow part = row;
        part.field = recording().fields().find(row.declared.name + axis, row.field->type, row.field->scope);
        const auto number = numberIn(valueOn(machine, part));
        parts.append(number ? qs(analysis::formatNumber(*number, 1)) : "?");
    }
    return (parts.join(", ") + ' ' + qs(row.declared.unit)).trimmed();
}

DeclaredCard::Reading DeclaredCard::read(const CardRow& row) const
{
    const MachineId machine = session().machine();
    const MachineId server = recording().server().value_or(-1);
    Reading reading{row, valueOn(machine, row)};
    if (const auto serverValue = valueOn(server, row); serverValue && textOn(server, row) != textOn(machine, row)) {
        const bool isDesynced =
            row.field && standingOf(session(), {machine, row.subject, row.field->id}) == Standing::Desynced;
        const Theme& theme = Theme::current();
        reading.serverValue = serverValue;
        reading.serverColour = isDesynced ? theme.warning : theme.muted;
    }
    return reading;
}

QString DeclaredCard::summary() const
{
    const std::vector<CardRow> rows = rowsOf(session(), m_declared, entity());
    if (rows.empty())
        return "";
    if (const bool isOpen = height() > titleHeight; !isOpen)
        return textOn(session().machine(), rows.front());
    if (rows.front().subject == noEntity || session().view().pinned.contains(instrument()))
        return "";
    return qs(recording().entityName(entity()));
}

QString DeclaredCard::summaryOfOtherRun() const
{
    QStringList values;
    for (const CardRow& row : rowsOf(session(), m_declared, entity()))
        values.append(textOn(session().machine(), row));
    return dotted(values);
}

void DeclaredCard::paintBody(Canvas& canvas, QRectF area)
{
    const std::vector<CardRow> rows = rowsOf(session(), m_declared, entity());
    // The window may be too short to show all rows.
    const qreal bottom = area.height() + 6 < contentHeight() ? area.bottom() - Canvas::lineHeight : INFINITY;
    for (const CardRow& row : rows) {
        if (area.top() + heightOf(row) > bottom) {
            canvas.text(takeTop(area), qformat("and {} more", rows.data() + rows.size() - &row),
                        {canvas.theme().faint});
            return;
        }
        const Reading reading = read(row);
        QRectF own = takeTop(area, heightOf(row));
        takeTop(area, rowSpacing);
        QStringList tip;
        for (const MachineId machine : foremostMachines(session(), entity()))
            tip.append(session().nameOf(machine) + ": " + textOn(machine, row));
        if (!row.mistake.empty())
            tip = {qs(row.mistake)};
        canvas.hotspot({own, tip.join('\n')});
        paintHeading(canvas, takeTop(own, headingHeight), reading);
        if (row.look == CardRow::Gauge)
            paintGauge(canvas, takeTop(own, gaugeHeight), reading);
        if (row.look == CardRow::Gauge || row.look == CardRow::Number)
            paintCurve(canvas, own, reading);
        else if (row.look == CardRow::Strip)
            paintStrip(canvas, own.adjusted(0, 1, 0, -1), reading);
        else if (row.look == CardRow::Bits)
            paintBits(canvas, own.adjusted(0, 1, 0, -1), reading);
    }
}

void DeclaredCard::paintHeading(Canvas& canvas, QRectF line, const Reading& reading) const
{
    const Theme& theme = canvas.theme();
    const CardRow& row = reading.row;
    if (row.look == CardRow::Lamp) {
        const bool on = reading.value == Value(true);
        const QPointF centre(line.left() + 6, line.center().y());
        canvas.dot(centre, 6.5, on ? withAlpha(theme.accent, 0.3F) : theme.raised);
        const QColor& offColour = reading.value ? theme.faint : theme.raised;
        canvas.dot(centre, 4, on ? theme.accent : offColour);
        line.adjust(19, 0, 0, 0);
    }
    line.adjust(
        canvas.text({line.topLeft(), QSizeF(line.width() / 2, line.height())}, qs(row.declared.name), {theme.muted}) +
            8,
        0, 0, 0);
    const Canvas::Pen pen = reading.value ? Canvas::Pen{theme.text, Theme::Font::Strong, Qt::AlignRight}
                                          : Canvas::Pen{theme.faint, Theme::Font::Small, Qt::AlignRight};
    line.adjust(0, 0, -canvas.text(line, textOn(session().machine(), row), pen) - 8, 0);
    if (reading.serverValue && line.width() > 30)
        canvas.text(line, "server " + textOn(*recording().server(), row),
                    {reading.serverColour, Theme::Font::Small, Qt::AlignRight});
}

void DeclaredCard::paintGauge(Canvas& canvas, const QRectF& area, const Reading& reading) const
{
    const auto [low, high] = *reading.row.declared.range;
    const QRectF bar = area.adjusted(0, 1, 0, -4);
    const double share = (numberIn(reading.value).value_or(low) - low) / (high - low);
    canvas.gauge(bar, share, share > 1 ? canvas.theme().warning : canvas.theme().accent);
    if (const auto serverValue = numberIn(reading.serverValue)) {
        const qreal x = bar.left() + bar.width() * std::clamp((*serverValue - low) / (high - low), 0.0, 1.0);
        canvas.line({x, bar.top() - 2}, {x, bar.bottom() + 2},
                    reading.serverColour == canvas.theme().warning ? reading.serverColour : canvas.theme().text, 2);
    }
}

void DeclaredCard::paintCurve(Canvas& canvas, const QRectF& area, const Reading& reading) const
{
    const Theme& theme = canvas.theme();
    const CardRow& row = reading.row;
    const TickRange ticks{session().playhead() - curveSeconds * Tick{header().tickRate}, session().playhead()};
    std::vector<MachineId> machines{session().machine()};
    if (const auto server = recording().server(); server && server != session().machine())
        machines.insert(machines.begin(), *server);
    const FieldType type = row.field ? row.field->type : FieldType::Real;
    std::vector<std::vector<Stretch>> curves;
    auto [low, high] = row.declared.range.value_or(std::pair<double, double>(INFINITY, -INFINITY));
    for (const MachineId machine : machines) {
        const auto resolution = static_cast<Tick>(std::bit_floor<std::uint64_t>(ticks.length() / 100 + 1));
        curves.push_back(row.field
                             ? readHeldStretches(recording(), {machine, row.subject, row.field->id}, ticks, resolution)
                             : session().expressions().stretches({row.expression, {machine, row.subject}},
                                                                 Expressions::Use::Card, ticks, resolution));
        for (const auto& [held, summary] : curves.back()) {
            if (summary.has(Summary::hasValues)) {
                low = std::min(low, toAxis(summary.min, type));
                high = std::max(high, toAxis(summary.max, type));
            }
        }
    }
    canvas.box(area, withAlpha(theme.raised, 0.4F), 3);
    canvas.text(area.adjusted(4, 0, 0, 14 - area.height()), qformat("{} s", curveSeconds), {theme.faint});
    const QRectF inner = area.adjusted(1, 3, -3, -3);
    const auto pointOf = [&, low = low, high = high](Tick tick, Bits bits) {
        const double share = high > low ? (toAxis(bits, type) / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
        return QPointF(inner.left() + inner.width() * static_cast<double>(ticks.clamp(tick) - ticks.first) /
                                          static_cast<double>(ticks.length() - 1),
                       inner.bottom() - inner.height() * share);
    };
    for (const std::vector<Stretch>& stretches : curves) {
        const bool isOwn = &stretches == &curves.back();
        QPolygonF points;
        const auto flush = [&] {
            if (isOwn)
                canvas.curve(std::exchange(points, {}), theme.accent, 1.6, Qt::SolidLine);
            else
                canvas.curve(std::exchange(points, {}), theme.muted, 1, Qt::DashLine);
        };
        Tick next = 0;
        for (const auto& [held, summary] : stretches) {
            if (std::exchange(next, held.last + 1) != held.first || !summary.has(Summary::hasValues))
                flush();
            if (!summary.has(Summary::hasValues))
                continue;
            const bool falls = !points.isEmpty() && points.back().y() <= pointOf(held.first, summary.max).y();
            if (falls)
                points << pointOf(held.first, summary.max) << pointOf(held.last, summary.min);
            else
                points << pointOf(held.first, summary.min) << pointOf(held.last, summary.max);
        }
        if (isOwn && !points.isEmpty() && next > ticks.last)
            canvas.dot(points.back(), 2.5, theme.accent);
        flush();
    }
}

void DeclaredCard::paintStrip(Canvas& canvas, const QRectF& area, const Reading& reading) const
{
    const Theme& theme = canvas.theme();
    const std::vector<std::string>& names = reading.row.declared.names;
    const qreal width = area.width() / static_cast<qreal>(names.size());
    const auto is = [&](const std::optional<Value>& value, const std::string& name) {
        return value && toText(withName(*value, names)) == name;
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        const QRectF cell(area.left() + width * static_cast<qreal>(index), area.top(), width - std::min(2.0, width / 4),
                          area.height());
        const bool lit = is(reading.value, names[index]);
        if (is(reading.serverValue, names[index]))
            canvas.box(cell.adjusted(-1, -1, 1, 1), reading.serverColour, 3);
        const QColor litFill = index == 0 ? theme.accent : theme.band(index);
        const QColor& litText = index == 0 ? theme.onAccent : theme.onBand;
        canvas.box(cell, lit ? litFill : theme.raised);
        if (width >= 34)
            canvas.text(cell.adjusted(2, 0, -2, 0), qs(names[index]),
                        {lit ? litText : theme.muted, Theme::Font::Small, Qt::AlignHCenter});
    }
}

void DeclaredCard::paintBits(Canvas& canvas, QRectF area, const Reading& reading) const
{
    const Theme& theme = canvas.theme();
    const std::vector<BitGroup>& groups = reading.row.declared.bits;
    const int count = std::accumulate(groups.begin(), groups.end(), 0,
                                      [](int sum, const BitGroup& group) { return sum + group.count; });
    const auto word = wordIn(reading.value);
    const std::uint64_t differing = word ? *word ^ wordIn(reading.serverValue).value_or(*word) : 0;
    const qreal gap = std::min(8.0, 60.0 / static_cast<qreal>(groups.size()));
    const qreal cell = (area.width() - gap * static_cast<qreal>(groups.size() - 1)) / count;
    const QRectF boxes = takeTop(area, cellHeight);
    // The lowest bit is on the right, as in a written number.
    qreal right = boxes.right();
    int first = 0;
    for (const BitGroup& group : groups) {
        const QRectF whole(right - group.count * cell, boxes.top(), group.count * cell, boxes.height());
        for (int bit = first; bit < first + group.count; ++bit) {
            const QRectF box(right - (bit - first + 1) * cell, boxes.top(), cell - 1, boxes.height());
            const bool set = word && (*word >> bit & 1) != 0;
            if ((differing >> bit & 1) != 0)
                canvas.box(box.adjusted(-1, -1, 1, 1), reading.serverColour, 3);
            canvas.box(box, set ? theme.accent : theme.raised);
            const char* digit = set ? "1" : "0";
            if (word && cell >= 8.5)
                canvas.text(box, digit,
                            {set ? theme.onAccent : theme.muted, Theme::Font::SmallFigures, Qt::AlignHCenter});
        }
        const QString number = word ? qformat(" {}", *word >> first & firstRows(group.count)) : "";
        canvas.text({whole.left(), area.top(), whole.width(), area.height()}, qs(group.name) + number,
                    {theme.muted, Theme::Font::Small, Qt::AlignHCenter});
        canvas.hotspot({whole, qformat("Bits {} to {}: {}", first, first + group.count - 1, group.name) + number});
        right = whole.left() - gap;
        first += group.count;
    }
}

} // namespace walkerscope::ui
