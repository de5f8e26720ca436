#include "sim/enforce/library/Library.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

Object& NativeCall::objectOf(const ScriptValue& value) const
{
    if (value.unknown())
        interpreter.needAnswer(value.unknown()->source);
    if (!value.object())
        interpreter.fail(Fault::ScriptError, fmt::format("null: {} needs an object", callable.name));
    return *value.object();
}

std::int32_t NativeCall::fill(std::size_t place, const Arguments& items) const
{
    if ((*this)[place].unknown())
        return static_cast<std::int32_t>(items.size());
    Object& list = objectOf((*this)[place]);
    interpreter.spendBytes(items.size() * sizeof(ScriptValue));
    const bool isStrong = interpreter.types().layoutOf(*list.type).item.isStrong;
    if (list.type->kind != RunType::FixedArray)
        list.items.resize(list.container == Container::Array ? items.size() : list.items.size());
    for (std::size_t i = 0; i < std::min(items.size(), list.items.size()); ++i)
        list.items[i] = items[i].holding(isStrong);
    list.unknownItems = {};
    interpreter.noteChange(list);
    return static_cast<std::int32_t>(items.size());
}

Library::Library()
{
    addContainers(*this);
    addStrings(*this);
    addMaths(*this);
    addReflection(*this);
    addBitStreams(*this);
}

Library::ClassBuilder Library::addClass(std::string_view heading, std::string_view members)
{
    const std::string name(heading.substr(0, heading.find_first_of(" <")));
    m_classes[name].first = heading;
    m_classes[name].second.append(members).push_back('\n');
    return {*this, name};
}

Library::ClassBuilder& Library::ClassBuilder::bind(std::string_view signature, Native native)
{
    const std::string_view head = signature.substr(0, signature.find('('));
    m_library.m_classes[m_name].second += fmt::format("proto {};\n", signature);
    m_library.m_natives[fmt::format("{}{}{}", m_name, m_name.empty() ? "" : ".", head.substr(head.rfind(' ') + 1))] =
        std::move(native);
    return *this;
}

void Library::finish()
{
    std::string text;
    for (const auto& [name, parts] : m_classes)
        text += name.empty() ? parts.second : fmt::format("class {}\n{{\n{}}}\n", parts.first, parts.second);
    m_script = parseScript("engine", text);
    if (const auto& errors = m_script->errors; !errors.empty())
        throw std::logic_error(
            fmt::format("{}: {}", m_script->line(m_script->lineOf(errors[0].place.begin)), errors[0].message));
}

const Native* Library::find(std::string_view name) const
{
    const auto found = m_natives.find(name);
    return found == m_natives.end() ? nullptr : &found->second;
}

const Expression* Library::valueOf(std::string_view owner, std::string_view name) const
{
    const auto home = std::ranges::find(m_script->classes, owner, &ClassDeclaration::name);
    const List<Variable> fields = home == m_script->classes.end() ? List<Variable>() : (*home)->fields;
    const auto field = std::ranges::find(fields, name, &Variable::name);
    return field == fields.end() ? nullptr : (*field)->value;
}

} // namespace walkerscope::enforce
