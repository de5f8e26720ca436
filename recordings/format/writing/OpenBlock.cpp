#include "recordings/format/writing/OpenBlock.h"

#include "protocol/base/ShortText.h"
#include "recordings/format/Block.h"

namespace walkerscope {

OpenBlock::OpenColumn& OpenBlock::columnOf(FieldId field, FieldType type)
{
    const auto position = std::ranges::lower_bound(m_columns, field, {}, &OpenColumn::field);
    if (position != m_columns.end() && position->field == field)
        return *position;
    m_isLikeLastState = m_isLikeLastState && m_watched.empty();
    return *m_columns.insert(position, {.field = field, .type = type, .value = type == FieldType::Text ? ~Bits{0} : 0});
}

OpenBlock::History& OpenBlock::historyOf(OpenColumn& column)
{
    if (column.history < 0) {
        column.history = static_cast<int>(m_histories.size());
        m_histories.emplace_back();
    }
    return m_histories[column.history];
}

void OpenBlock::fill(OpenColumn& column, int row)
{
    const int first = std::exchange(column.filled, row);
    if ((column.known & firstRows(row)) >> first == 0)
        return;
    auto& [rows, text] = historyOf(column);
    Bits value = column.value;
    if (column.type == FieldType::Text) {
        value = std::ranges::find(rows.texts, text) - rows.texts.begin();
        if (value == rows.texts.size())
            rows.texts.push_back(text);
    }
    std::fill(rows.values.begin() + first, rows.values.begin() + row, value);
}

inline void OpenBlock::setBits(OpenColumn& column, int row, Bits bits)
{
    if (bits != column.value) {
        if (column.history >= 0 && column.filled + 1 == row) [[likely]]
            m_histories[column.history].column.values[column.filled++] = column.value;
        else
            fill(column, row);
        column.value = bits;
    }
    column.known |= ~RowMask{0} << row;
}

void OpenBlock::setText(OpenColumn& column, int row, const std::string& text)
{
    if (!sameText(historyOf(column).text, text)) {
        fill(column, row);
        historyOf(column).text = text;
    }
    column.known |= ~RowMask{0} << row;
}

inline void OpenBlock::setValue(OpenColumn& column, int row, const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        setText(column, row, *text);
    else if (const auto* integer = std::get_if<std::int64_t>(&value))
        setBits(column, row, toBits(*integer));
    else
        setBits(column, row, bitsOf(value));
}

bool OpenBlock::hasSameWatches(std::span<const FieldId> watches) const
{
    return std::ranges::equal(m_watched, watches,
                              [this](std::uint32_t index, FieldId field) { return m_columns[index].field == field; });
}

void OpenBlock::setChanged(int row, const State& state)
{
    const auto end = std::ranges::lower_bound(m_columns, builtinFieldCount, {}, &OpenColumn::field);
    // Collect the changed columns without a branch first, since it is hard to predict which ones change.
    std::array<OpenColumn*, builtinFieldCount> candidates;
    std::size_t count = 0;
    for (OpenColumn& column : std::span(m_columns.begin(), end)) {
        candidates[count] = &column;
        count += state.bits(column.field) != column.value ? 1 : 0;
    }
    for (OpenColumn* column : std::span(candidates).first(count)) {
        if (!state.knows(column->field))
            continue;
        if (column->type == FieldType::Text)
            setText(*column, row, state.text(builtinFields()[column->field].layout.textSlot));
        else
            setBits(*column, row, state.bits(column->field));
    }
    auto index = m_watched.begin();
    for (const NamedValue& watch : state.watches())
        setValue(m_columns[*index++], row, watch.value);
}

void OpenBlock::set(int row, const State& state, std::span<const FieldId> watches)
{
    if (m_isLikeLastState && m_known == state.known() && hasSameWatches(watches))
        setChanged(row, state);
    else
        setAll(row, state, watches);
}

void OpenBlock::setAll(int row, const State& state, std::span<const FieldId> watches)
{
    const auto before = std::exchange(m_known, state.known());
    const auto builtins = builtinFields();
    for (FieldId id = m_known == before ? builtinFieldCount : 0; id < builtinFieldCount; ++id) {
        if (m_known[id])
            columnOf(id, builtins[id].info.type);
    }
    auto field = watches.begin();
    for (const NamedValue& watch : state.watches()) {
        OpenColumn& column = columnOf(*field++, typeOf(watch.value));
        column.isWatched = true;
        setValue(column, row, watch.value);
    }
    m_watched.clear();
    for (const FieldId id : watches)
        m_watched.push_back(std::ranges::lower_bound(m_columns, id, {}, &OpenColumn::field) - m_columns.begin());
    // A watch that has the name and type of one of the schema's fields is that field, which setChanged() does not know.
    m_isLikeLastState = std::ranges::all_of(watches, [](FieldId id) { return id >= builtinFieldCount; });
    for (OpenColumn& column : m_columns) {
        const FieldId id = column.field;
        const bool isWatched = std::exchange(column.isWatched, false);
        if (id >= builtinFieldCount || !state.knows(id))
            column.known &= isWatched || column.type == FieldType::EventCount ? ~RowMask{0} : firstRows(row);
        else if (column.type == FieldType::Text)
            setText(column, row, state.text(builtins[id].layout.textSlot));
        else
            setBits(column, row, state.bits(id));
    }
}

void OpenBlock::forget(int row)
{
    m_known.reset();
    m_isLikeLastState = false;
    for (OpenColumn& column : m_columns)
        column.known &= firstRows(row);
}

void OpenBlock::countEvent(int row, FieldId kind)
{
    OpenColumn& column = columnOf(kind, FieldType::EventCount);
    setBits(column, row, hasRow(column.known, row) ? column.value + 1 : 1);
    column.known &= firstRows(row + 1);
}

void OpenBlock::encode(EntityId entity, EncodedNode& node)
{
    const int rowCount = node.directory.rows();
    const RowMask allRows = firstRows(rowCount);
    BlockWriter block(node.blocks, rowCount);
    std::vector<std::string> texts;
    for (OpenColumn& open : m_columns) {
        const RowMask known = open.known & allRows;
        if (known != 0 && open.history < 0 && open.type != FieldType::EventCount) {
            block.addConstant(open.field, known, open.value);
            Summary summary = Summary::ofValue(open.value, open.type);
            summary.flags |= known != allRows ? Summary::hasUnknown : 0;
            node.summaries.push_back({entity, open.field, summary});
        } else if (known != 0) {
            fill(open, rowCount);
            Column& column = historyOf(open).column;
            column.known = known;
            block.add(open.field, column, open.type);
            node.summaries.push_back({entity, open.field, Summary::of(column, allRows, open.type)});
        }
        const bool holds = hasRow(open.known, chunkRows - 1) && open.type != FieldType::EventCount;
        if (holds && open.type == FieldType::Text)
            texts.push_back(std::move(historyOf(open).text));
        open = {.field = open.field, .type = open.type, .known = holds ? ~RowMask{0} : 0, .value = open.value};
    }
    if (std::erase_if(m_columns, [](const OpenColumn& column) { return column.known == 0; }) > 0)
        m_isLikeLastState = m_isLikeLastState && m_watched.empty();
    m_histories.clear();
    auto text = texts.begin();
    for (OpenColumn& column : m_columns) {
        if (column.type == FieldType::Text)
            historyOf(column).text = std::move(*text++);
    }
}

Bytes OpenBlock::restingBlock() const
{
    Bytes bytes;
    BlockWriter block(bytes, chunkRows);
    for (const OpenColumn& column : m_columns) {
        if (column.type == FieldType::Text)
            block.addConstantText(column.field, m_histories[column.history].text);
        else
            block.addConstant(column.field, ~RowMask{0}, column.value);
    }
    return bytes;
}

void OpenBlock::resume(ByteView block, const FieldTable& fields)
{
    BlockReader reader(block, chunkRows);
    for (ColumnEntry entry; reader.nextOwn(entry);) {
        OpenColumn& column = columnOf(entry.number, fields[entry.number].type);
        if (column.type == FieldType::Text)
            setText(column, 0, std::string(ByteReader(entry.texts).text()));
        else
            setBits(column, 0, entry.constant);
    }
    m_isLikeLastState = false;
}

bool isSameState(ByteView block, const State& state, const FieldTable& fields)
{
    const Values& watches = state.watches();
    auto likely = watches.begin();
    std::size_t matched = 0;
    BlockReader reader(block, chunkRows);
    for (ColumnEntry entry; reader.nextOwn(entry); ++matched) {
        const FieldId id = entry.number;
        const auto hasText = [&entry](const std::string& text) { return ByteReader(entry.texts).text() == text; };
        if (id < builtinFieldCount && state.knows(id)) {
            if (entry.texts.empty() ? state.bits(id) != entry.constant
                                    : !hasText(state.text(builtinFields()[id].layout.textSlot)))
                return false;
            continue;
        }
        const FieldInfo& field = fields[id];
        const auto isIt = [&field](const NamedValue& watch) {
            return watch.name == field.name && typeOf(watch.value) == field.type;
        };
        // Watches mostly come in the order of their columns.
        if (likely == watches.end() || !isIt(*likely))
            likely = std::ranges::find_if(watches, isIt);
        if (likely == watches.end())
            return false;
        const Value& value = likely++->value;
        if (field.type == FieldType::Text ? !hasText(std::get<std::string>(value)) : bitsOf(value) != entry.constant)
            return false;
    }
    return matched == state.known().count() + watches.size();
}

} // namespace walkerscope
