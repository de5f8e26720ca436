#include "sim/enforce/run/Types.h"

#include "sim/enforce/library/Library.h"

namespace walkerscope::enforce {
namespace {

constexpr std::pair<std::string_view, RunType::Kind> plainKinds[] = {{"bool", RunType::Bool},
                                                                     {"int", RunType::Int},
                                                                     {"float", RunType::Float},
                                                                     {"string", RunType::String},
                                                                     {"vector", RunType::Vector},
                                                                     {"typename", RunType::Typename},
                                                                     {"WorldTimestamp", RunType::Time},
                                                                     {"handle64", RunType::Int},
                                                                     {"func", RunType::Function},
                                                                     {"void", RunType::Any},
                                                                     {"auto", RunType::Any}};

/// The game names its enums like EDamageType and SCR_EGameModeState.
bool isNamedLikeEnum(std::string_view name)
{
    name.remove_prefix(name.rfind('_') + 1);
    return name.size() > 2 && name[0] == 'E' && name[1] >= 'A' && name[1] <= 'Z' && name[2] >= 'a';
}

std::optional<TypeUse> templateArgument(std::string_view name, const Scope& scope)
{
    const List<Variable> parameters = scope.layer ? scope.layer->declaration->typeParameters : List<Variable>();
    const auto place =
        static_cast<std::size_t>(std::ranges::find(parameters, name, &Variable::name) - parameters.begin());
    if (place == parameters.size())
        return std::nullopt;
    return place < scope.type->arguments.size() ? scope.type->arguments[place] : TypeUse();
}

} // namespace

bool RunType::isA(const RunType& base) const
{
    const std::string_view bare = base.declared ? base.declared->name() : std::string_view(base.name);
    return this == &base || bare == "Class" || bare == "Managed" ||
           (isA(bare) && (base.arguments.empty() || declared != base.declared));
}

ScriptValue defaultOf(const RunType& type)
{
    switch (type.kind) {
    case RunType::Bool: return false;
    case RunType::Int: return type.name == "RplId" || type.name == "RplIdentity" ? -1 : 0;
    case RunType::Float: return 0.0F;
    case RunType::String: return std::string();
    case RunType::Vector: return Vec3();
    case RunType::Time: return Timestamp();
    case RunType::Typename: return TypeRef();
    default: return {};
    }
}

const RunType& Types::intern(RunType::Kind kind, std::string name, const Class* declared,
                             std::vector<TypeUse> arguments)
{
    const auto [entry, isNew] = m_types.try_emplace(name);
    RunType& type = entry->second;
    if (isNew) {
        type.kind = kind;
        type.name = std::move(name);
        type.declared = declared;
        type.arguments = std::move(arguments);
    }
    return type;
}

RunType::Kind Types::kindOf(std::string_view name, const Class* declared) const
{
    for (const auto& [plain, kind] : plainKinds) {
        if (name == plain || (declared && declared->isA(plain)))
            return kind;
    }
    return (declared ? declared->declaration->isEnum : isNamedLikeEnum(name)) ? RunType::Int : RunType::Reference;
}

const RunType* Types::find(std::string_view name, const Scope& scope)
{
    if (const auto argument = templateArgument(name, scope))
        return argument->type;
    if (const auto known = m_types.find(name); known != m_types.end() && known->second.declared)
        return &known->second;
    return m_program.findClass(name) || m_program.findTypedef(name) || name == "void" ? &named(name) : nullptr;
}

TypeUse Types::resolve(const TypeName& written, const Scope& scope)
{
    const auto known = m_written.find({&written, scope.type});
    return known != m_written.end() ? known->second : m_written[{&written, scope.type}] = resolve(written, scope, 0);
}

TypeUse Types::resolve(const TypeName& written, const Scope& scope, int depth)
{
    // Typedefs may go round in a circle, and a template may be built on a larger one of itself.
    constexpr int deepest = 12;
    constexpr std::size_t longestName = 1000;
    const Class* declared = m_program.findClass(written.name);
    const Variable* alias = m_program.findTypedef(written.name);
    TypeUse use;
    if (const auto argument = templateArgument(written.name, scope)) {
        use = *argument;
    } else if (alias && depth < deepest) {
        use = resolve(*alias->type, {}, depth + 2);
        if (declared && use.type->kind == RunType::Int)
            use.type = &intern(RunType::Int, std::string(written.name), declared, {});
        if (alias->isArray)
            use.type = &fixedArrayOf(use);
    } else if (depth < deepest) {
        std::string name(written.name);
        std::vector<TypeUse> arguments;
        for (const TypeName* inner : written.arguments.first(std::min<std::size_t>(written.arguments.size(), 4))) {
            arguments.push_back(resolve(*inner, scope, depth + 1));
            name += (arguments.size() == 1 ? "<" : ",") + std::string(arguments.back().isStrong ? "ref " : "") +
                    arguments.back().type->name;
        }
        if (name.size() < longestName)
            use.type =
                &intern(kindOf(written.name, declared), name + (arguments.empty() ? "" : ">"), declared, arguments);
    }
    use.type = use.type ? use.type : &intern(RunType::Any, "auto", nullptr, {});
    use.isStrong = use.isStrong || written.isStrong;
    return written.isArray ? TypeUse{&fixedArrayOf(use), true} : use;
}

TypeUse Types::typeOf(const Variable& variable, const Scope& scope)
{
    TypeUse use = variable.type ? resolve(*variable.type, scope) : TypeUse{&named("int")};
    use.isStrong = use.isStrong || variable.has(modifiers::isStrong);
    return variable.isArray ? TypeUse{&fixedArrayOf(use), true} : use;
}

const RunType& Types::fixedArrayOf(TypeUse item)
{
    return intern(RunType::FixedArray, (item.isStrong ? "ref " : "") + item.type->name + "[]", nullptr, {item});
}

const Layout& Types::layoutOf(const RunType& type)
{
    if (type.m_layout)
        return *type.m_layout;
    auto layout = std::make_unique<Layout>();
    const RunType* filled = &type;
    for (const Class* layer = type.declared; layer; layer = layer->parent) {
        const Scope& scope = layout->layers.emplace_back(Scope{layer->script, layer->origin, layer, filled});
        layout->lacksBase = layout->lacksBase || !layer->missingBase.empty();
        const std::string_view name = layer->name();
        if (name == "array" || name == "set" || name == "map") {
            const auto argument = [&](std::size_t place) {
                return place < filled->arguments.size() ? filled->arguments[place] : TypeUse{&named("auto"), true};
            };
            layout->container = name == "array" ? Container::Array : name == "set" ? Container::Set : Container::Map;
            layout->key = argument(0);
            layout->item = argument(name == "map" ? 1 : 0);
        }
        if (layer->parent && layer->parent->name() != name && layer->declaration->base)
            filled = resolve(*layer->declaration->base, scope).type;
    }
    if (type.kind == RunType::FixedArray) {
        layout->container = Container::Array;
        layout->item = type.arguments[0];
    }
    for (auto scope = layout->layers.rbegin(); scope != layout->layers.rend(); ++scope) {
        for (const Variable* variable : scope->layer->declaration->fields) {
            Field field{variable, *scope, typeOf(*variable, *scope)};
            if (!variable->has(modifiers::isStatic | modifiers::isConst)) {
                field.index = static_cast<int>(layout->fields.size());
                layout->fields.push_back(field);
            }
            layout->members[variable->name] = field;
        }
    }
    type.m_layout = std::move(layout);
    return *type.m_layout;
}

const Field* Types::memberOf(const RunType& type, std::string_view name)
{
    const auto& members = layoutOf(type).members;
    const auto found = members.find(name);
    return found == members.end() ? nullptr : &found->second;
}

const Callable& Types::callableOf(const Function& function, const Scope& scope)
{
    if (const auto known = m_callables.find({&function, scope.type}); known != m_callables.end())
        return known->second;
    Callable callable{(scope.layer ? std::string(scope.layer->name()) + '.' : "") + std::string(function.name),
                      &function, scope};
    callable.native = scope.isUsers() ? nullptr : m_library.find(callable.name);
    callable.result = resolve(*function.result, scope).type;
    for (const Variable* parameter : function.parameters) {
        callable.parameters.push_back(typeOf(*parameter, scope).type);
        callable.hasOutParameters = callable.hasOutParameters || parameter->has(modifiers::isOut);
    }
    return m_callables[{&function, scope.type}] = std::move(callable);
}

const std::vector<const Callable*>& Types::methodsOf(const RunType& type, std::string_view name)
{
    if (const auto known = type.m_methods.find(name); known != type.m_methods.end())
        return known->second;
    std::vector<const Callable*> all;
    for (const Scope& scope : layoutOf(type).layers) {
        for (const Function* function : std::ranges::equal_range(scope.layer->sortedMethods, name, {}, &Function::name))
            all.push_back(&callableOf(*function, scope));
    }
    return type.m_methods[std::string(name)] = std::move(all);
}

const Callable* Types::findFunction(std::string_view name)
{
    const Function* function = m_program.findFunction(name);
    if (!function)
        return nullptr;
    const Source& source = m_program.sourceOf(*function);
    return &callableOf(*function, {source.script.get(), source.origin});
}

} // namespace walkerscope::enforce
