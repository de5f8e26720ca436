#include "sim/enforce/names/Types.h"

#include <algorithm>
#include <ranges>

namespace walkerscope::enforce {

namespace {

/// In the order of Type::Kind.
constexpr std::array<std::string_view, Type::Function + 1> plainTypeNames{
    "auto", "bool", "int", "float", "string", "vector", "WorldTimestamp", "typename", "func"};

/// The game names its enums like EDamageType and SCR_EGameModeState.
bool isNamedLikeEnum(std::string_view name)
{
    name.remove_prefix(name.rfind('_') + 1);
    return name.size() > 2 && name[0] == 'E' && name[1] >= 'A' && name[1] <= 'Z' && name[2] >= 'a';
}

/// None unless the name is a parameter of the scope's template. Its type is null while the template is not filled in.
std::optional<TypeUse> templateArgument(std::string_view name, const Scope& scope)
{
    const List<Variable> parameters = scope.layer ? scope.layer->declaration->typeParameters : List<Variable>();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(parameters, name, &Variable::name) - parameters.begin());
    if (index == parameters.size())
        return std::nullopt;
    return index < scope.type->arguments.size() ? scope.type->arguments[index] : TypeUse();
}

Container containerNamed(std::string_view name)
{
    if (name == "array")
        return Container::Array;
    if (name == "set")
        return Container::Set;
    return name == "map" ? Container::Map : Container::None;
}

std::string_view copyInto(std::pmr::memory_resource& memory, std::string_view text)
{
    char* copy = std::pmr::polymorphic_allocator<char>(&memory).allocate(text.size() + 1);
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

} // namespace

std::string Field::fullName() const
{
    return (scope.layer ? std::string(scope.layer->name()) + '.' : "") + std::string(variable->name);
}

bool Type::isA(const Type& base) const
{
    const std::string_view bare = base.declared ? base.declared->name() : std::string_view(base.name);
    return this == &base || bare == "Class" || bare == "Managed" ||
           (isA(bare) && (base.arguments.empty() || declared != base.declared));
}

std::string_view Type::plainName() const
{
    const bool isHandle = kind == Int && !isEnum() && isA("handle64");
    return (isNumber() && !isHandle && declared) || kind == String || kind == Vector ? plainTypeNames[kind] : "";
}

Types::Types(const Program& program) : m_program(program)
{
    m_plain[Type::Any] = &intern(Type::Any, "auto", nullptr, {});
    for (std::size_t kind = Type::Bool; kind < m_plain.size(); ++kind)
        m_plain[kind] = &named(plainTypeNames[kind]);
    m_null = &addType(Type::Any, "null", nullptr);
    m_list = &fixedArrayOf({&any(), true});
}

Type& Types::addType(Type::Kind kind, const std::string& name, const Class* declared)
{
    Type& type = m_types.emplace_back();
    type.kind = kind;
    type.name = name;
    type.declared = declared;
    type.id = m_types.size() - 1;
    const Class* ours = kind == Type::Int ? m_program.findEngineClass(name) : nullptr;
    if (const Expression* attribute = ours ? ours->declaration->attribute("DefaultValue") : nullptr) {
        const Expression& value = *attribute->arguments()[0];
        type.defaultInteger = value.op == Operator::Negate ? -value.operand().integer : value.integer;
    }
    return type;
}

const Type& Types::intern(Type::Kind kind, const std::string& name, const Class* declared,
                          std::vector<TypeUse> arguments)
{
    if (const Type* const* known = m_typesByName.find(name))
        return **known;
    Type& type = addType(kind, name, declared);
    type.arguments = std::move(arguments);
    return *(m_typesByName[type.name] = &type);
}

Type::Kind Types::kindOf(std::string_view name, const Class* declared) const
{
    if (name == "void" || name == "auto")
        return Type::Any;
    if (!declared)
        return isNamedLikeEnum(name) ? Type::Int : Type::Reference;
    for (const Class* layer = declared; layer; layer = layer->parent) {
        if (const auto* found = std::ranges::find(plainTypeNames, layer->name()); found != plainTypeNames.end())
            return static_cast<Type::Kind>(found - plainTypeNames.begin());
        if (layer->name() == "handle64")
            return Type::Int;
    }
    return declared->declaration->isEnum ? Type::Int : Type::Reference;
}

const Type* Types::find(std::string_view name, const Scope& scope)
{
    if (const auto argument = templateArgument(name, scope))
        return argument->type ? argument->type : &any();
    if (const Type* const* known = m_found.find(name))
        return *known;
    const bool isDeclared =
        m_program.findClass(name) || m_program.findTypedef(name) || name == "void" || name == "auto";
    return isDeclared ? m_found.add(copyInto(m_names, name), &named(name)) : nullptr;
}

TypeUse Types::resolve(const TypeName& written, const Scope& scope, int depth)
{
    TypeUse use;
    if (const auto argument = templateArgument(written.name, scope)) {
        use = *argument;
    } else if (!written.arguments.empty() || depth > 0) {
        use = resolveOutsideTemplate(written, scope, depth);
    } else if (const TypeUse* known = m_resolved.find(written.name)) {
        use = *known;
    } else {
        use = resolveOutsideTemplate(written, scope, depth);
        m_resolved[copyInto(m_names, written.name)] = use;
    }
    use.type = use.type ? use.type : &any();
    use.isStrong = use.isStrong || written.isStrong;
    return written.isArray ? TypeUse{&fixedArrayOf(use), true} : use;
}

TypeUse Types::resolveOutsideTemplate(const TypeName& written, const Scope& scope, int depth)
{
    // Typedefs may form a cycle, and a template may be built on a larger instance of itself.
    constexpr int deepest = 12;
    constexpr std::size_t longestName = 1000;
    constexpr std::size_t mostArguments = 8;
    if (depth >= deepest)
        return {};
    const Class* declared = m_program.findClass(written.name);
    std::string name(written.name);
    if (const Variable* alias = m_program.findTypedef(written.name)) {
        TypeUse use = resolve(*alias->type, {}, depth + 2);
        // A class with the name of a typedef adds methods to it.
        if (declared && !use.type->isObject())
            use.type = &intern(use.type->kind, name, declared, {});
        return {alias->isArray ? &fixedArrayOf(use) : use.type, use.isStrong};
    }
    std::vector<TypeUse> arguments;
    for (const TypeName* inner : written.arguments.first(std::min(written.arguments.size(), mostArguments))) {
        arguments.push_back(resolve(*inner, scope, depth + 1));
        name += arguments.size() == 1 ? "<" : ",";
        name += (arguments.back().isStrong ? "ref " : "") + arguments.back().type->name;
        if (name.size() >= longestName)
            return {};
    }
    name += arguments.empty() ? "" : ">";
    return {&intern(kindOf(written.name, declared), name, declared, std::move(arguments))};
}

TypeUse Types::typeOf(const Variable& variable, const Scope& scope)
{
    TypeUse use = variable.type ? resolve(*variable.type, scope) : TypeUse{&plain(Type::Int)};
    use.isStrong = use.isStrong || variable.has(modifiers::isStrong);
    return variable.isArray ? TypeUse{&fixedArrayOf(use), true} : use;
}

const Type& Types::fixedArrayOf(TypeUse item)
{
    return intern(Type::FixedArray, (item.isStrong ? "ref " : "") + item.type->name + "[]", nullptr, {item});
}

Scope Types::scopeOf(const Class& layer)
{
    const Type* type = &named(layer.name());
    if (!type->declared || !type->declared->isA(layer)) {
        const Type*& own = m_replacedClasses[&layer];
        type = own = own ? own : &addType(kindOf(layer.name(), &layer), std::string(layer.name()), &layer);
    }
    return {layer.script, layer.origin, &layer, type};
}

const Layout& Types::layoutOf(const Type& type)
{
    if (type.m_layout)
        return *type.m_layout;
    Layout layout;
    const Type* filled = &type;
    for (const Class* layer = type.declared; layer; layer = layer->parent) {
        const Scope& scope = layout.layers.emplace_back(Scope{layer->script, layer->origin, layer, filled});
        layout.lacksBase = layout.lacksBase || !layer->missingBase.empty();
        if (const Container container = containerNamed(layer->name()); container != Container::None) {
            const auto argument = [&](std::size_t index) {
                return index < filled->arguments.size() ? filled->arguments[index] : TypeUse{&any(), true};
            };
            layout.container = container;
            layout.key = argument(0);
            layout.item = argument(container == Container::Map ? 1 : 0);
        }
        if (layer->parent && layer->parent->name() != layer->name() && layer->declaration->base)
            filled = resolve(*layer->declaration->base, scope).type;
    }
    if (type.kind == Type::FixedArray) {
        layout.container = Container::Array;
        layout.item = type.arguments[0];
    }
    return type.m_layout.emplace(std::move(layout));
}

const std::vector<const Field*>& Types::fieldsOf(const Type& type)
{
    if (type.m_fields)
        return *type.m_fields;
    std::vector<const Field*> fields;
    for (const Scope& scope : std::views::reverse(layoutOf(type).layers)) {
        for (const Variable* variable : scope.layer->declaration->fields) {
            if (isInstanceField(variable))
                fields.push_back(&fieldOf(*variable, scope));
        }
    }
    return type.m_fields.emplace(std::move(fields));
}

const Field& Types::fieldOf(const Variable& variable, const Scope& scope)
{
    if (const Field* known = m_fields.find({&variable, scope.type}))
        return *known;
    Field field{&variable, scope, typeOf(variable, scope), !scope.layer || !isInstanceField(&variable)};
    if (field.isStatic) {
        const std::size_t* index = m_staticIndices.find(&variable);
        field.index = index ? *index : m_staticIndices.add(&variable, m_staticIndices.size());
    } else {
        const List<Variable> declared = scope.layer->declaration->fields;
        field.index = scope.layer->inheritedFields +
                      std::count_if(declared.begin(), std::ranges::find(declared, &variable), isInstanceField);
    }
    return m_fields.add({&variable, scope.type}, field);
}

const Callable& Types::callableOf(const Function& function, const Scope& scope)
{
    if (const Callable* known = m_callables.find({&function, scope.type}))
        return *known;
    Callable& callable = m_callables.add(
        {&function, scope.type}, {{}, &function, scope, m_callables.size(), resolve(*function.result, scope).type});
    if (scope.layer) {
        callable.name.reserve(scope.layer->name().size() + 1 + function.name.size());
        callable.name.append(scope.layer->name()).append(".");
    }
    callable.name += function.name;
    callable.parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters) {
        callable.parameters.push_back(typeOf(*parameter, scope).type);
        callable.hasOutParameters = callable.hasOutParameters || parameter->has(modifiers::isOut);
    }
    return callable;
}

const NamedMembers& Types::lookUp(const Type& type, std::string_view name)
{
    if (const NamedMembers* known = m_members.find({&type, name}))
        return *known;
    NamedMembers found;
    const std::size_t bit = Class::filterBitOf(name);
    for (const Scope& scope : layoutOf(type).layers) {
        if (!scope.layer->nameFilter[bit])
            continue;
        const auto fields = std::ranges::equal_range(scope.layer->sortedFields, name, {}, &Variable::name);
        if (!found.field && !fields.empty())
            found.field = &fieldOf(*fields.back(), scope);
        for (const Function* function : std::ranges::equal_range(scope.layer->sortedMethods, name, {}, &Function::name))
            found.methods.push_back(&callableOf(*function, scope));
    }
    if (!found.field && found.methods.empty())
        return m_noMembers;
    const std::string_view declaredName = found.field ? found.field->variable->name : found.methods[0]->function->name;
    return m_members.add({&type, declaredName}, std::move(found));
}

const Callables& Types::implicitMethodsOf(const Type& type, std::string_view name)
{
    const Callables& own = methodsOf(type.isObject() ? named("Managed") : plain(type.kind), name);
    return own.empty() ? methodsOf(named("Class"), name) : own;
}

const Callable* Types::overrideOf(const Type& type, const Callable& declared)
{
    if (!type.declared || !declared.scope.layer || !type.declared->isA(*declared.scope.layer))
        return nullptr;
    const auto sameType = [](const Type* a, const Type* b) {
        return a == b || a->isOpen() || b->isOpen() ||
               (a->kind == b->kind && (!a->isObject() || a->declared == b->declared));
    };
    const Callables& all = methodsOf(type, declared.function->name);
    const auto own = std::ranges::find(all, declared.function, &Callable::function);
    const auto found = std::find_if(all.begin(), own, [&](const Callable* method) {
        return method->scope.layer != declared.scope.layer && !method->isStatic() &&
               std::ranges::equal(method->parameters, declared.parameters, sameType);
    });
    return found == all.end() ? &declared : *found;
}

const NamedMembers& Types::lookUpGlobal(std::string_view name)
{
    if (const NamedMembers* known = m_globals.find(name))
        return *known;
    const auto scopeOfGlobal = [this](const Declaration& global) {
        const Source& source = m_program.sourceOf(global);
        return Scope{source.script.get(), source.origin};
    };
    NamedMembers found;
    if (const Variable* global = m_program.findGlobal(name))
        found.field = &fieldOf(*global, scopeOfGlobal(*global));
    for (const Function* function : m_program.findFunctions(name))
        found.methods.push_back(&callableOf(*function, scopeOfGlobal(*function)));
    return m_globals[copyInto(m_names, name)] = std::move(found);
}

std::string_view Types::keep(std::string_view text)
{
    const auto known = m_texts.find(text);
    return known != m_texts.end() ? *known : *m_texts.emplace(text).first;
}

} // namespace walkerscope::enforce
