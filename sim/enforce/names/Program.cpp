#include "sim/enforce/names/Program.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::enforce {

namespace {

template <typename Named>
std::vector<const Named*> sortedByName(std::span<const Named* const> list)
{
    std::vector<const Named*> sorted(list.begin(), list.end());
    std::ranges::stable_sort(sorted, {}, &Named::name);
    return sorted;
}

constexpr std::pair<std::string_view, std::string_view> engineScripts[] = {
#include "sim/Engine.inc"
};

template <typename Map>
typename Map::mapped_type lookUp(const Map& map, std::string_view name)
{
    const auto found = map.find(name);
    return found == map.end() ? nullptr : found->second;
}

} // namespace

bool Class::inherits(const std::function<bool(const Class&)>& test) const
{
    for (const Class* layer = this; layer; layer = layer->parent) {
        if (test(*layer))
            return true;
    }
    return false;
}

bool Class::hasHeir(const std::function<bool(const Class&)>& test) const
{
    return std::ranges::any_of(children, [&](const Class* child) { return test(*child) || child->hasHeir(test); });
}

bool Class::isA(std::string_view base) const
{
    return inherits(
        [base](const Class& layer) { return layer.name() == base || (!base.empty() && layer.missingBase == base); });
}

bool Class::isWhollyKnown() const
{
    return !inherits([](const Class& layer) { return !layer.missingBase.empty() || !layer.script->errors.empty(); });
}

Member Class::member(std::string_view name) const
{
    for (const Class* layer = this; layer; layer = layer->parent) {
        if (const auto found = std::ranges::equal_range(layer->sortedFields, name, {}, &Variable::name); !found.empty())
            return {layer, found.front()};
    }
    return {};
}

std::vector<Method> Class::methods(std::string_view name) const
{
    std::vector<Method> all;
    for (const Class* layer = this; layer; layer = layer->parent) {
        for (const Function* function : std::ranges::equal_range(layer->sortedMethods, name, {}, &Function::name))
            all.push_back({layer, function});
    }
    return all;
}

std::string_view Type::plainName() const
{
    if (isArray || isClassName)
        return {};
    if (declared && declared->declaration->isEnum)
        return "int";
    return name == "int" || name == "float" || name == "bool" || name == "string" || name == "vector" ? name : "";
}

Program::Program(std::vector<Source> sources) : m_sources(std::move(sources))
{
    for (const auto& [name, text] : engineScripts)
        m_sources.insert(m_sources.begin(), {parseScript(std::string(name), text), Origin::Engine});
    std::ranges::stable_sort(m_sources, {}, &Source::origin);
    for (const Source& source : m_sources) {
        for (const Variable* alias : source.script->typedefs)
            m_typedefs[alias->name] = alias;
        for (const Variable* global : source.script->globals)
            m_homes[m_globals[global->name] = global] = &source;
        for (const Function* function : source.script->functions)
            m_homes[m_functions[function->name] = function] = &source;
    }
    addClasses(false);
    addClasses(true);
    linkBases();
    cutCycles();
    std::unordered_map<const Class*, Class*> writable;
    for (Class& layer : m_classes)
        writable[&layer] = &layer;
    for (const Class& layer : m_classes) {
        if (layer.parent)
            writable[layer.parent]->children.push_back(&layer);
    }
}

void Program::addClasses(bool modded)
{
    for (const auto& [script, origin] : m_sources) {
        for (const ClassDeclaration* declaration : script->classes) {
            if (declaration->has(modifiers::isModded) != modded)
                continue;
            const Class*& top = m_tops[declaration->name];
            top = &m_classes.emplace_back(Class{declaration,
                                                script.get(),
                                                origin,
                                                modded ? top : nullptr,
                                                {},
                                                modded && !top ? declaration->name : "",
                                                sortedByName(declaration->fields),
                                                sortedByName(declaration->methods)});
        }
    }
}

void Program::linkBases()
{
    for (Class& layer : m_classes) {
        // A modded class may repeat the base of the class that it mods, which tells something where that is missing.
        if (!layer.declaration->base || layer.parent)
            continue;
        const Type base = resolve(*layer.declaration->base);
        layer.parent = base.declared;
        if (!base.declared && base.plainName().empty() && layer.missingBase.empty())
            layer.missingBase = layer.declaration->base->name;
    }
}

void Program::cutCycles()
{
    const auto cut = [this](Class& layer, std::string message) {
        m_problems.push_back({layer.script, {layer.declaration->place, std::move(message)}});
        layer.missingBase = std::exchange(layer.parent, nullptr)->name();
    };
    for (const bool onlyCycles : {true, false}) {
        for (Class& layer : m_classes) {
            int depth = 0;
            const Class* below = layer.parent;
            for (; below && below != &layer && depth < deepestInheritance; ++depth)
                below = below->parent;
            if (below == &layer)
                cut(layer, fmt::format("{} inherits from itself", layer.name()));
            else if (below && !onlyCycles)
                cut(layer, fmt::format("{} has more bases than the limit of {}", layer.name(), deepestInheritance));
        }
    }
}

const Class* Program::findClass(std::string_view name) const
{
    return lookUp(m_tops, name);
}

const Variable* Program::findGlobal(std::string_view name) const
{
    return lookUp(m_globals, name);
}

const Function* Program::findFunction(std::string_view name) const
{
    return lookUp(m_functions, name);
}

const Variable* Program::findTypedef(std::string_view name) const
{
    return lookUp(m_typedefs, name);
}

Type Program::resolve(const TypeName& written, const Class* generic, const std::vector<Type>& arguments,
                      int depth) const
{
    // Typedefs may go round in a circle, or double at each step.
    constexpr int deepest = 8;
    const List<Variable> parameters = generic ? generic->declaration->typeParameters : List<Variable>();
    const auto place =
        static_cast<std::size_t>(std::ranges::find(parameters, written.name, &Variable::name) - parameters.begin());
    if (depth > deepest || written.name == "auto" || (place < parameters.size() && place >= arguments.size()))
        return {};
    const Variable* alias = lookUp(m_typedefs, written.name);
    Type type = place < parameters.size() ? arguments[place]
                : alias                   ? resolve(*alias->type, nullptr, {}, depth + 1)
                                          : Type{written.name};
    if (const Class* own = place < parameters.size() ? nullptr : findClass(written.name))
        type.declared = own;
    type.isArray = type.isArray || written.isArray || (alias && alias->isArray);
    for (const TypeName* argument : written.arguments.first(std::min<std::size_t>(written.arguments.size(), 8)))
        type.arguments.push_back(resolve(*argument, generic, arguments, depth + 2));
    return type;
}

Type Program::resolveIn(const TypeName& written, const Class* owner, const Type& object) const
{
    if (!owner || owner->declaration->typeParameters.empty())
        return resolve(written);
    std::vector<Type> arguments = object.arguments;
    for (const Class* layer = object.declared; layer && layer != owner; layer = layer->parent) {
        if (layer->declaration->base)
            arguments = resolve(*layer->declaration->base, layer, arguments, 0).arguments;
        // What is nested deeper is seldom asked for, and could grow with every base.
        for (Type& argument : arguments) {
            for (Type& inner : argument.arguments)
                inner.arguments.clear();
        }
    }
    return resolve(written, owner, arguments, 0);
}

} // namespace walkerscope::enforce
