#include "recordings/export/Export.h"

#include "protocol/model/Text.h"
#include "recordings/export/Json.h"
#include "recordings/store/LogKeys.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace walkerscope {
namespace {

using Format = ExportOptions::Format;
using Rows = ExportOptions::Rows;

/// Without the search for the key, which would make a row's cost quadratic. Our keys are unique.
void addMember(Json& object, std::string key, Json value)
{
    object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

/// A spreadsheet would run text that looks like a formula; an apostrophe keeps it text.
void appendCsvText(std::string& out, std::string_view text)
{
    const std::string_view start = trimmed(text).substr(0, 1);
    const bool formula = start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    const bool quoted = formula || text.find_first_of(",;\"\r\n\t") != std::string_view::npos;
    out += quoted ? "\"" : "";
    out += formula ? "'" : "";
    for (const char letter : text)
        out.append(letter == '"' ? 2 : 1, letter);
    out += quoted ? "\"" : "";
}

void appendCsv(std::string& out, const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        appendCsvText(out, *text);
    else if (const auto* flag = std::get_if<bool>(&value))
        out += *flag ? '1' : '0'; // Plotters take only numbers.
    else if (const std::string number = toText(value); number == "-Infinity")
        appendCsvText(out, number);
    else
        out += number;
}

/// A watch or an event's value must not hide one of the keys that every row has, nor another value.
std::string unclashed(std::string name, std::set<std::string>& taken)
{
    while (!taken.insert(name).second)
        name.insert(0, "value.");
    return name;
}

/// A watch is several fields if it was a number at one time, and a flag or text at another.
struct ExportColumn {
    std::string key;
    std::vector<FieldInfo> fields;

    std::optional<Value> valueIn(const State& state) const
    {
        for (const FieldInfo& field : fields) {
            if (auto value = state.value(field))
                return value;
        }
        return std::nullopt;
    }
};

std::vector<ExportColumn> columnsOf(const std::vector<FieldInfo>& fields)
{
    std::vector<ExportColumn> columns;
    std::map<std::string, std::size_t> places;
    std::set<std::string> taken{"tick", "time", "machine", "walker"};
    for (const FieldInfo& field : fields) {
        const auto [place, isNew] = places.try_emplace(field.name, columns.size());
        if (isNew)
            columns.push_back({unclashed(field.name, taken)});
        columns[place->second].fields.push_back(field);
    }
    return columns;
}

std::vector<FieldInfo> pickFields(const FieldTable& table, const std::vector<std::string>& names, FieldScope scope)
{
    std::vector<FieldInfo> picked;
    const auto pickGroup = [&](const std::string& name) {
        bool any = false;
        for (const FieldInfo& field : table.all()) {
            if (field.scope != scope || field.type == FieldType::EventCount ||
                (field.name == logKeys::held && name != field.name) || (!name.empty() && !namesField(name, field.name)))
                continue;
            any = true;
            if (std::ranges::find(picked, field.id, &FieldInfo::id) == picked.end())
                picked.push_back(field);
        }
        return any;
    };
    for (const std::string& name : names.empty() ? std::vector<std::string>{""} : names) {
        if (!pickGroup(std::string(trimmed(name))) && name != "tick" && name != "machine" && name != "walker")
            throw Error(unknownName("field", name, table.names(scope)));
    }
    // Watches are numbered as a writer meets them, which differs between a live and a direct recording.
    const auto watches = std::ranges::find_if(picked, [](const FieldInfo& at) { return at.id >= builtinFieldCount; });
    if (names.empty())
        std::ranges::sort(watches, picked.end(), {}, &FieldInfo::name);
    return picked;
}

class Exporter {
public:
    Exporter(const Recording& recording, const ExportOptions& options, Sink& sink)
        : m_recording(recording), m_options(options), m_sink(sink),
          m_columns(columnsOf(pickFields(recording.fields(), options.fields,
                                         options.rows == Rows::Machines ? FieldScope::Machine : FieldScope::Entity)))
    {
        for (const EntityId entity : pickEntities(recording, options.entities))
            m_entities.insert(entity);
        if (options.format == Format::Csv)
            writeCsvHeading();
    }

    void write(const Frame& frame)
    {
        if (m_options.rows == Rows::Machines) {
            writeState(frame, nullptr, frame.state);
        } else if (m_options.rows == Rows::Events) {
            for (const Event& event : frame.events)
                write(event);
        } else {
            for (const Entity& entity : frame.entities()) {
                if (wants(entity.id))
                    writeState(frame, &entity, entity.state);
            }
        }
        if (m_out.size() > 65536)
            flush();
    }

    void write(const Event& event)
    {
        if (!wants(event.entity()))
            return;
        if (m_options.format == Format::JsonLines) {
            m_out += eventJson(m_recording, event) + '\n';
            return;
        }
        std::string values;
        for (const auto& [name, value] : event.values)
            values += fmt::format("{}{}={}", values.empty() ? "" : " ", name, toText(value));
        writeCsvLead(event.tick, event.id.machine);
        for (const std::string& cell : {m_recording.entityName(event.entity()), event.id.text(), event.kind,
                                        event.cause ? event.cause.text() : "", values})
            appendCsvText(m_out += ',', cell);
        m_out += "\r\n";
    }

    void flush()
    {
        m_sink.append(m_out);
        m_out.clear();
    }

private:
    bool wants(EntityId entity) const { return m_options.entities.empty() || m_entities.contains(entity); }

    void writeCsvHeading()
    {
        m_out = "tick,time,machine";
        if (m_options.rows == Rows::Events)
            m_out += ",walker,id,kind,cause,values";
        else if (m_options.rows == Rows::Entities)
            m_out += ",walker";
        for (std::size_t i = 0; m_options.rows != Rows::Events && i < m_columns.size(); ++i)
            appendCsvText(m_out += ',', m_columns[i].key);
        m_out += "\r\n";
        // Excel reads UTF-8 only after a byte-order mark. Other readers trip on one, so it is written only when needed.
        std::string names = m_out;
        for (const EntityInfo& entity : m_recording.entities())
            names += entity.name;
        for (const MachineInfo& machine : m_recording.machines())
            names += machine.name;
        if (std::ranges::any_of(names, [](char letter) { return (letter & 0x80) != 0; }))
            m_out.insert(0, "\xEF\xBB\xBF");
    }

    void writeCsvLead(Tick tick, const std::string& machine)
    {
        m_out += fmt::format("{},{:.4f},", tick, static_cast<double>(tick) / m_recording.header().tickRate);
        appendCsvText(m_out, machine);
    }

    void writeState(const Frame& frame, const Entity* entity, const State& state)
    {
        if (m_options.format == Format::Csv) {
            writeCsvLead(frame.tick, frame.machine);
            if (entity)
                appendCsvText(m_out += ',', entity->name);
            for (const ExportColumn& column : m_columns) {
                m_out += ',';
                if (const auto value = column.valueIn(state))
                    appendCsv(m_out, *value);
            }
            m_out += "\r\n";
            return;
        }
        Json row{{"tick", frame.tick}, {"machine", frame.machine}};
        row.get_ref<Json::object_t&>().reserve(3 + m_columns.size());
        if (entity)
            addMember(row, "walker", entity->name);
        for (const ExportColumn& column : m_columns) {
            if (const auto value = column.valueIn(state))
                addMember(row, column.key, valueJson(*value));
        }
        m_out += jsonLine(row) + '\n';
    }

    const Recording& m_recording;
    const ExportOptions& m_options;
    Sink& m_sink;
    std::vector<ExportColumn> m_columns;
    std::set<EntityId> m_entities;
    std::string m_out;
};

} // namespace

Json valueJson(const Value& value)
{
    const FieldType type = typeOf(value);
    if (type != FieldType::Single && type != FieldType::Real)
        return std::visit([](const auto& held) { return Json(held); }, value);
    // By way of its digits, or a float's 0.1 would become 0.10000000149011612.
    const std::string digits = toText(value);
    return std::isfinite(toAxis(bitsOf(value), type)) ? Json(*parseNumber<double>(digits)) : Json(digits);
}

std::string eventJson(const Recording& recording, const Event& event)
{
    Json row{{"id", event.id.text()},
             {"tick", event.tick},
             {"machine", event.id.machine},
             {"walker", event.entity() == noEntity ? Json() : Json(recording.entityName(event.entity()))},
             {"kind", event.kind},
             {"cause", event.cause ? Json(event.cause.text()) : Json()}};
    std::set<std::string> taken{"id", "tick", "machine", "walker", "kind", "cause"};
    for (const auto& [name, value] : event.values)
        addMember(row, unclashed(name, taken), valueJson(value));
    return jsonLine(row);
}

void exportRows(const Recording& recording, const ExportOptions& options, Sink& sink, const Progress& progress)
{
    const std::vector<MachineId> machines = pickMachines(recording, options.machines);
    Exporter exporter(recording, options, sink);
    for (const Event& event : recording.earlierEvents()) {
        const bool picked = options.machines.empty() || std::ranges::count(options.machines, event.id.machine) > 0;
        if (options.rows == Rows::Events && picked && options.ticks.contains(event.tick))
            exporter.write(event);
    }
    forEachTick(recording, machines, options.ticks, [&](Tick tick, std::span<const Frame* const> frames) {
        progress.report(tick, options.ticks.intersected(recording.ticks()));
        for (const Frame* frame : frames)
            exporter.write(*frame);
        return true;
    });
    exporter.flush();
    sink.close();
}

} // namespace walkerscope
