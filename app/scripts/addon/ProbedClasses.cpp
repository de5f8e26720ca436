#include "app/scripts/addon/ProbedClasses.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/store/Files.h"

#include <fmt/format.h>

#include <set>

namespace walkerscope::addon {
namespace {

using enforce::Class;
using enforce::Type;

std::optional<Form> formOf(const Type& type)
{
    if (type.name == "RplId")
        return Form::Id;
    // These are handles, which each machine numbers for itself.
    if (type.name == "RplIdentity" || type.name == "EntityID")
        return std::nullopt;
    switch (type.kind) {
    case Type::Bool: return Form::Flag;
    case Type::Int: return Form::Int;
    case Type::Float: return Form::Float;
    case Type::String: return Form::Text;
    case Type::Vector: return Form::Vector;
    case Type::Time: return Form::Time;
    default: return std::nullopt;
    }
}

std::optional<ProbedProperty> probeOf(enforce::Types& types, const enforce::Field& field)
{
    const auto condition = enforce::Condition::ofProperty(*field.variable->attribute("RplProp"));
    const Type& type = *field.use.type;
    if (const auto form = formOf(type))
        return ProbedProperty{&field, ProbedProperty::Single, *form, condition};
    const enforce::Layout& layout = types.layoutOf(type);
    if (layout.container == enforce::Container::None)
        return std::nullopt;
    const auto itemForm = layout.container == enforce::Container::Array ? formOf(*layout.item.type) : std::nullopt;
    if (!itemForm || itemForm == Form::Time)
        return ProbedProperty{&field, ProbedProperty::CountOnly, Form::Int, condition};
    return ProbedProperty{&field, ProbedProperty::Items, *itemForm, condition};
}

/// The layers that have this class's name: its first declaration and each modded one, the first one last.
std::vector<const Class*> layersOf(const Class& top)
{
    std::vector<const Class*> layers;
    for (const Class* layer = &top; layer && layer->name() == top.name(); layer = layer->parent)
        layers.push_back(layer);
    return layers;
}

/// The folder below Scripts/ that holds the script. The add-on's own classes are in Game, which only Game and GameCode
/// can use.
std::string moduleOf(const enforce::Script& script)
{
    std::string module = "Game";
    std::string above;
    for (const auto& part : Path(script.path).parent_path()) {
        const std::string folder = asciiLower(part.string());
        for (const char* known : {"Core", "GameLib", "Game", "GameCode", "Workbench", "WorkbenchGame"}) {
            if (above == "scripts" && folder == asciiLower(known))
                module = known;
        }
        above = folder;
    }
    return module;
}

bool isSealed(const Class& layer)
{
    const std::string_view line = layer.script->line(layer.script->lineOf(layer.declaration->range.begin));
    return line.substr(0, line.find("class")).find("sealed") != std::string_view::npos;
}

/// Throws Error with the reason why the class cannot be hooked.
ProbedClass::Role roleOf(const Class& top)
{
    if (top.isA("IEntity"))
        return ProbedClass::Entity;
    if (top.isA("GenericComponent"))
        return ProbedClass::Component;
    if (top.isA("WorldSystem"))
        return ProbedClass::System;
    for (const Class* layer = &top; layer; layer = layer->parent) {
        if (!layer->missingBase.empty())
            throw Error(
                fmt::format("no script declares {}; give its folder with --game or --with", layer->missingBase));
    }
    throw Error("it is not an entity, a component or a system");
}

/// Throws Error with the reason why the class cannot be hooked.
ProbedClass hookOf(const Class& top)
{
    const std::vector<const Class*> layers = layersOf(top);
    ProbedClass probed{&top, roleOf(top), moduleOf(*layers.back()->script)};
    if (!probed.module.starts_with("Game") || probed.module == "GameLib")
        throw Error(fmt::format("it is in the script module {}", probed.module));
    if (std::ranges::any_of(layers, [](const Class* layer) { return isSealed(*layer); }))
        throw Error("it is sealed");
    if (!top.declaration->typeParameters.empty())
        throw Error("it is a template");
    // A modded class's constructor must have the parameters of the one below it.
    const std::size_t usualParameters = probed.role == ProbedClass::Entity ? 2 : 3;
    for (const enforce::Method& constructor : top.methods(top.name())) {
        if (probed.role != ProbedClass::System && constructor.function->parameters.size() != usualParameters)
            throw Error("its constructor does not have the engine's usual parameters");
    }
    return probed;
}

void addProperties(enforce::Types& types, ProbedClass& probed, std::vector<std::string>& omissions)
{
    for (const enforce::Field* field : types.fieldsOf(types.named(probed.top->name()))) {
        if (field->scope.origin != enforce::Origin::Mod || field->scope.layer->name() != probed.top->name() ||
            !enforce::isProperty(field->variable))
            continue;
        if (const auto property = probeOf(types, *field))
            probed.properties.push_back(*property);
        else
            omissions.push_back(fmt::format("{} is not logged: its type, {}, is not a plain value or a container",
                                            field->fullName(), field->use.type->name));
    }
}

/// The names of the mod's classes that have a property, an RPC or something that they save; sorted.
std::vector<std::string> replicatedClassesOf(const enforce::Program& program)
{
    std::set<std::string> names;
    for (const Class& layer : program.classes()) {
        if (layer.origin == enforce::Origin::Mod && enforce::isReplicated(layer))
            names.emplace(layer.name());
    }
    return {names.begin(), names.end()};
}

} // namespace

Selection selectClasses(enforce::Types& types, const std::vector<std::string>& names)
{
    const enforce::Program& program = types.program();
    const std::vector<std::string> replicated = replicatedClassesOf(program);
    const auto isOrInherits = [&](const std::string& name, const std::string& base) {
        const Class* found = program.findClass(name);
        return found && found->isA(base);
    };
    for (const std::string& name : names) {
        if (std::ranges::none_of(replicated, [&](const std::string& base) { return isOrInherits(name, base); }))
            throw Error(unknownName("replicated class", name, replicated));
    }

    Selection selection;
    for (const std::string& candidate : replicated) {
        const auto needsIt = [&](const std::string& name) { return isOrInherits(name, candidate); };
        if (!names.empty() && std::ranges::none_of(names, needsIt))
            continue;
        try {
            selection.classes.push_back(hookOf(*program.findClass(candidate)));
            addProperties(types, selection.classes.back(), selection.omissions);
        } catch (const Error& reason) {
            selection.omissions.push_back(fmt::format("{} is not logged: {}", candidate, reason.what()));
        }
    }
    return selection;
}

} // namespace walkerscope::addon
