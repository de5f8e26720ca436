#include "inspector/views/cards/DeclaredInstrument.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/RowHistory.h"

#include <numeric>

namespace walkerscope::ui {

namespace {

constexpr qreal headingHeight = 18;
constexpr qreal rowSpacing = 5;
constexpr qreal gaugeHeight = 12;
constexpr qreal cellHeight = 17;
constexpr qreal sparklineHeight = 28;
/// The least height for a row's history with axes.
constexpr qreal historyHeight = 64;
constexpr qreal leastColumnWidth = 236;
constexpr qreal columnGap = 22;

/// The values of one row at the playhead.
struct ShownRow {
    const CardRow& row;
    std::optional<Value> value;
    std::optional<Value> serverValue; ///< The server's value, set only if it differs.
    QColor serverColour;
};

bool hasCurve(const CardRow& row)
{
    return row.look == CardRow::Gauge || row.look == CardRow::Number;
}

/// Returns the height of what shows the row's value at the playhead.
qreal valueHeightOf(const CardRow& row)
{
    switch (row.look) {
    case CardRow::Gauge: return headingHeight + gaugeHeight;
    case CardRow::Strip: return headingHeight + cellHeight + 2;
    case CardRow::Bits: return headingHeight + cellHeight + Canvas::lineHeight + 2;
    default: return headingHeight;
    }
}

qreal leastHeightOf(const CardRow& row)
{
    return valueHeightOf(row) + (hasCurve(row) ? sparklineHeight : 0) + rowSpacing;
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

void drawRowHeading(Canvas& canvas, QRectF line, const RowReading& reading, const ShownRow& shown)
{
    const Theme& theme = canvas.theme();
    if (shown.row.look == CardRow::Lamp) {
        const bool on = shown.value == Value(true);
        const QPointF centre(line.left() + 6, line.center().y());
        canvas.dot(centre, 6.5, on ? withAlpha(theme.accent, 0.3F) : theme.raised);
        const QColor& offColour = shown.value ? theme.faint : theme.raised;
        canvas.dot(centre, 4, on ? theme.accent : offColour);
        takeLeft(line, 19);
    }
    const MachineId machine = reading.data.session().machine();
    const QString value = reading.textOn(machine);
    const QColor& colour = reading.isDesynced(machine) ? theme.warning : theme.text;
    const Canvas::Pen pen = shown.value ? Canvas::Pen{colour, Theme::Font::Strong, Qt::AlignRight}
                                        : Canvas::Pen{theme.faint, Theme::Font::Small, Qt::AlignRight};
    const qreal room = std::max(line.width() / 2, line.width() - canvas.widthOf(value, pen.font) - 8);
    takeLeft(line,
             canvas.text({line.topLeft(), QSizeF(room, line.height())}, qs(shown.row.declared.name), {theme.muted}) +
                 8);
    takeRight(line, canvas.text(line, value, pen) + 8);
    if (shown.serverValue)
        canvas.label(line, "server " + reading.textOn(reading.data.authority()),
                     {shown.serverColour, Theme::Font::Small, Qt::AlignRight});
}

void drawRowGauge(Canvas& canvas, const QRectF& area, const ShownRow& reading)
{
    const auto [low, high] = *reading.row.declared.range;
    const QRectF bar = area.adjusted(0, 1, 0, -4);
    const double share = (numberIn(reading.value).value_or(low) - low) / (high - low);
    canvas.gauge(bar, share, share > 1 ? canvas.theme().warning : canvas.theme().accent);
    if (const auto serverValue = numberIn(reading.serverValue)) {
        const qreal x = bar.left() + bar.width() * withinOne((*serverValue - low) / (high - low));
        canvas.line({x, bar.top() - 2}, {x, bar.bottom() + 2},
                    reading.serverColour == canvas.theme().warning ? reading.serverColour : canvas.theme().text, 2);
    }
}

void drawRowStrip(Canvas& canvas, const QRectF& area, const ShownRow& reading)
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
        canvas.label(cell.adjusted(2, 0, -2, 0), qs(names[index]),
                     {lit ? litText : theme.muted, Theme::Font::Small, Qt::AlignHCenter});
    }
}

void drawRowBits(Canvas& canvas, QRectF area, const ShownRow& reading)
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
        canvas.label({whole.left(), area.top(), whole.width(), area.height()}, qs(group.name) + number,
                     {theme.muted, Theme::Font::Small, Qt::AlignHCenter});
        canvas.hotspot({whole, qformat("Bits {} to {}: {}", first, first + group.count - 1, group.name) + number});
        right = whole.left() - gap;
        first += group.count;
    }
}

void drawDeclaredRow(Canvas& canvas, QRectF area, const RowReading& reading)
{
    const CardRow& row = reading.row;
    const Session& session = reading.data.session();
    const ShownRow shown{row, reading.valueOn(session.machine()), reading.differingServerValue(),
                         reading.isDesynced(session.machine()) ? canvas.theme().warning : canvas.theme().muted};
    QStringList tip;
    for (const MachineId machine : reading.data.machines())
        tip.append(session.nameOf(machine) + ": " + reading.textOn(machine));
    QRectF value = takeTop(area, valueHeightOf(row));
    canvas.hotspot({value, row.mistake.empty() ? tip.join('\n') : qs(row.mistake)});
    drawRowHeading(canvas, takeTop(value, headingHeight), reading, shown);
    if (row.look == CardRow::Gauge)
        drawRowGauge(canvas, value, shown);
    else if (row.look == CardRow::Strip)
        drawRowStrip(canvas, value.adjusted(0, 1, 0, -1), shown);
    else if (row.look == CardRow::Bits)
        drawRowBits(canvas, value.adjusted(0, 1, 0, -1), shown);

    if (!row.field && row.expression.empty())
        canvas.paragraph(area, qs(row.mistake), {canvas.theme().faint});
    else if (area.height() >= historyHeight)
        drawRowHistory(canvas, area.adjusted(0, 3, 0, 0), reading);
    else if (hasCurve(row) && area.height() >= headingHeight)
        drawSparkline(canvas, area, reading);
}

/// Draws rows in one column. Spare height goes to their histories, and rows that do not fit are counted.
void drawDeclaredColumn(Canvas& canvas, QRectF area, std::span<const RowReading> rows)
{
    qreal least = 0;
    qreal full = 0;
    qreal curves = 0;
    for (const RowReading& reading : rows) {
        least += leastHeightOf(reading.row);
        full += valueHeightOf(reading.row) + historyHeight + rowSpacing;
        curves += hasCurve(reading.row) ? 1 : 0;
    }
    const qreal room = area.height() + rowSpacing;
    // A history of bands gains little from more height than this.
    const qreal spareForEach = std::min(40.0, (room - full) / static_cast<qreal>(rows.size()));
    const qreal spareForCurves =
        room >= full ? room - full - spareForEach * static_cast<qreal>(rows.size()) : room - least;
    for (const RowReading& reading : rows) {
        qreal height = room >= full ? valueHeightOf(reading.row) + historyHeight + spareForEach
                                    : leastHeightOf(reading.row) - rowSpacing;
        if (hasCurve(reading.row))
            height += std::max(spareForCurves / curves, -sparklineHeight);
        const auto remaining = rows.data() + rows.size() - &reading;
        const bool isShort = least - curves * sparklineHeight > room;
        if (isShort && height + (remaining > 1 ? Canvas::lineHeight + rowSpacing : 0) > area.height()) {
            canvas.text(takeTop(area), qformat("and {} more", remaining), {canvas.theme().faint});
            return;
        }
        drawDeclaredRow(canvas, takeTop(area, std::floor(height)), reading);
        takeTop(area, rowSpacing);
    }
}

} // namespace

DeclaredInstrument::DeclaredInstrument(const Session& session, CardDeclaration declared)
    : InstrumentDrawing(session, instrumentOf(declared), qs(declared.title)), m_declared(std::move(declared))
{
}

std::vector<RowReading> DeclaredInstrument::readings() const
{
    std::vector<RowReading> all;
    for (CardRow& row : rowsOf(session(), m_declared, entity()))
        all.push_back({*this, std::move(row)});
    return all;
}

InstrumentDrawing::Content DeclaredInstrument::content() const
{
    if (!m_declared.isFor(recording().kindOf(entity())))
        return Content::Nothing;
    const auto isKnown = [this](const RowReading& reading) {
        return reading.valueOn(session().machine()) || reading.valueOn(authority());
    };
    return std::ranges::any_of(readings(), isKnown) ? Content::Full : Content::Nothing;
}

int DeclaredInstrument::contentHeight() const
{
    qreal height = 6;
    for (const RowReading& reading : readings())
        height += leastHeightOf(reading.row);
    return qRound(height);
}

bool DeclaredInstrument::shows(const analysis::Finding& finding) const
{
    return m_declared.isFor(recording().kindOf(entity())) &&
           std::ranges::find_first_of(m_declared.rows, finding.fields) != m_declared.rows.end();
}

QStringList DeclaredInstrument::summary() const
{
    return {};
}

QStringList DeclaredInstrument::foldedSummary() const
{
    return summaryOfOtherRun().mid(0, 1);
}

QStringList DeclaredInstrument::summaryOfOtherRun() const
{
    QStringList values;
    for (const RowReading& reading : readings())
        values.append(reading.textOn(session().machine()));
    return values;
}

void DeclaredInstrument::drawBody(Canvas& canvas, QRectF area)
{
    const std::vector<RowReading> rows = readings();
    if (rows.empty() || !m_declared.isFor(recording().kindOf(entity()))) {
        canvas.paragraph(area,
                         rows.empty() ? "This run declares no rows for this instrument."
                                      : qformat("Select an entity of the kind {}.", m_declared.kind),
                         {canvas.theme().faint});
        return;
    }
    // Takes the fewest columns in which every row has room for its history.
    const auto mostColumns =
        static_cast<std::size_t>(std::max(1.0, (area.width() + columnGap) / (leastColumnWidth + columnGap)));
    constexpr qreal roomyRow = 150;
    const auto perColumn = static_cast<std::size_t>(std::max(1.0, area.height() / roomyRow));
    const std::size_t columns = std::min(mostColumns, (rows.size() + perColumn - 1) / perColumn);
    const qreal width = std::floor((area.width() + columnGap) / static_cast<qreal>(columns) - columnGap);
    std::span<const RowReading> rest = rows;
    for (std::size_t left = columns; left > 0; --left) {
        const std::size_t count = rest.size() / left;
        drawDeclaredColumn(canvas, takeLeft(area, width), rest.first(count));
        takeLeft(area, columnGap);
        rest = rest.subspan(count);
    }
}

} // namespace walkerscope::ui
