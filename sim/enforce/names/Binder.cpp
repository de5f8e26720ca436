#include "sim/enforce/names/Binder.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

/// The game has no global with such a name, so the name can only be meant for a member or a local.
bool isSpelledLikeVariable(std::string_view name)
{
    return name[0] >= 'a' && name[0] <= 'z';
}

bool namesBase(const Expression& expression)
{
    return expression.isName("super") || expression.isName("vanilla");
}

} // namespace

void Binder::bindFunction(const Function& function)
{
    checkType(*function.result);
    for (const Variable* parameter : function.parameters)
        declare(*parameter, bindDeclaration(*parameter));
    if (function.body)
        bind(*function.body);
}

const Type& Binder::bindDeclaration(const Variable& variable)
{
    if (variable.length)
        bind(*variable.length);
    const Type* given = variable.value ? &bind(*variable.value) : nullptr;
    if (!variable.type)
        return m_types.plain(Type::Int);
    // `T x(a)` has its type in its value too.
    if (!variable.value || variable.value->type != variable.type)
        checkType(*variable.type);
    const bool takesTypeOfValue =
        variable.type->name == "auto" && !variable.isArray && !variable.has(modifiers::isStatic);
    if (takesTypeOfValue && given && !given->isOpen() && given->kind != Type::FixedArray)
        return *given;
    return *m_types.typeOf(variable, m_scope).type;
}

void Binder::declare(const Variable& variable, const Type& type)
{
    std::size_t& index = m_localsByName.try_emplace(variable.name, none).first->second;
    m_locals.push_back({&variable, &type, std::exchange(index, m_locals.size())});
    m_result.m_localTypes.emplace_back(&variable, &type);
}

void Binder::leaveScope(std::size_t localCount)
{
    for (; m_locals.size() > localCount; m_locals.pop_back())
        m_localsByName[m_locals.back().variable->name] = m_locals.back().hidden;
}

void Binder::declareLoopVariables(const Statement& loop, const Type& container)
{
    const Layout& layout = m_types.layoutOf(container);
    for (const Variable* variable : loop.variables) {
        const Type* type = &bindDeclaration(*variable);
        if (type == &m_types.any() && layout.container != Container::None) {
            const Type* key = layout.container == Container::Map ? layout.key.type : &m_types.plain(Type::Int);
            type = variable == loop.variables.back() ? layout.item.type : key;
        }
        declare(*variable, *type);
    }
}

void Binder::bind(const Statement& statement)
{
    const std::size_t localCount = m_locals.size();
    switch (statement.kind) {
    case Statement::Declare:
        for (const Variable* variable : statement.variables)
            declare(*variable, bindDeclaration(*variable));
        return;
    case Statement::For:
        for (const Statement* initialiser : statement.initialisers())
            bind(*initialiser);
        if (statement.expression)
            bind(*statement.expression);
        for (const Statement* part : statement.statements.subspan(1))
            bind(*part);
        break;
    case Statement::Foreach:
        declareLoopVariables(statement, bind(*statement.expression));
        bind(statement.loopBody());
        break;
    default:
        m_statementCall = statement.kind == Statement::Evaluate ? statement.expression : nullptr;
        if (statement.expression)
            bind(*statement.expression);
        for (const Statement* part : statement.statements) {
            bind(*part);
            if (statement.kind == Statement::If)
                leaveScope(localCount);
        }
    }
    leaveScope(localCount);
}

const Type& Binder::bind(const Expression& expression)
{
    at(expression) = bindingOf(expression);
    return m_result.typeOf(expression);
}

Binding Binder::bindingOf(const Expression& expression)
{
    const auto value = [](const Type& type) { return Binding{Binding::Value, &type}; };
    switch (expression.kind) {
    case Expression::Integer: return value(m_types.plain(Type::Int));
    case Expression::Float: return value(m_types.plain(Type::Float));
    case Expression::String: return value(m_types.plain(Type::String));
    case Expression::Bool: return value(m_types.plain(Type::Bool));
    case Expression::Null: return value(m_types.null());
    case Expression::Name: return bindName(expression);
    case Expression::Generic: return {Binding::Class, &bindType(*expression.type)};
    case Expression::Member: return bindMember(expression);
    case Expression::Call: return bindCall(expression);
    case Expression::Named: return value(bind(expression.operand()));
    case Expression::Prefix:
    case Expression::Postfix: return value(resultOf(m_types, expression.op, bind(expression.operand())));
    default: break;
    }
    for (const Expression* part : expression.parts)
        bind(*part);
    switch (expression.kind) {
    case Expression::Index: return value(itemTypeOf(m_result.typeOf(expression.object())));
    case Expression::New: return {Binding::Construction, &bindType(*expression.type)};
    case Expression::Cast: return {Binding::Cast, &bindType(*expression.type)};
    case Expression::Items: return value(m_types.list());
    case Expression::Assign: return value(m_result.typeOf(expression.left()));
    default:
        return value(
            resultOf(m_types, expression.op, m_result.typeOf(expression.left()), m_result.typeOf(expression.right())));
    }
}

const Type& Binder::bindType(const TypeName& written)
{
    checkType(written);
    return *m_types.resolve(written, m_scope).type;
}

void Binder::checkType(const TypeName& written)
{
    if (m_types.find(written.name, m_scope))
        ++m_result.m_judged;
    else if (m_types.unknownNames().knowsAllGlobals())
        reportUndeclared({UndeclaredName::Class, written.name, written.range});
    for (const TypeName* argument : written.arguments)
        checkType(*argument);
}

const Type& Binder::itemTypeOf(const Type& container)
{
    if (container.kind == Type::Vector)
        return m_types.plain(Type::Float);
    if (container.kind == Type::String)
        return m_types.plain(Type::String);
    if (const Layout& layout = m_types.layoutOf(container); layout.container != Container::None)
        return *layout.item.type;
    const Callables& getters = m_types.methodsOf(container, "Get");
    return getters.size() == 1 ? *getters[0]->result : m_types.any();
}

Binding Binder::bindingOf(const NamedMembers& members)
{
    ++m_result.m_judged;
    if (members.field)
        return {.kind = Binding::Field, .type = members.field->use.type, .field = members.field};
    return {.kind = Binding::Method, .type = &m_types.plain(Type::Function), .methods = members.methods};
}

Binding Binder::bindThis(const Expression& name)
{
    if (!m_scope.layer || name.isName("this"))
        return {Binding::This, m_scope.type ? m_scope.type : &m_types.any()};
    const Class* base = m_scope.layer->parent;
    return {Binding::This, base ? m_types.scopeOf(*base).type : &m_types.any()};
}

Binding Binder::bindName(const Expression& name)
{
    if (const auto found = m_localsByName.find(name.text); found != m_localsByName.end() && found->second != none) {
        const Local& local = m_locals[found->second];
        return {Binding::Local, local.type, local.variable};
    }
    if (name.isName("this") || namesBase(name))
        return bindThis(name);
    if (m_scope.type) {
        // A constructor has the name of its class.
        const NamedMembers& own = m_types.lookUp(*m_scope.type, name.text);
        if (own.field || (!own.methods.empty() && !m_types.find(name.text, m_scope)))
            return bindingOf(own);
    }
    const NamedMembers& global = m_types.lookUpGlobal(name.text);
    if (const Type* type = global.field ? nullptr : m_types.find(name.text, m_scope)) {
        ++m_result.m_judged;
        return {Binding::Class, type};
    }
    return global.field || !global.methods.empty() ? bindingOf(global) : unresolvedName(name, UndeclaredName::Variable);
}

Binding Binder::bindMember(const Expression& member)
{
    bind(member.object());
    const Binding& object = at(member.object());
    const Type& owner = object.kind == Binding::This && m_scope.type ? *m_scope.type : *object.type;
    const NamedMembers& members = m_types.lookUp(owner, member.text);
    if (members.field || !members.methods.empty())
        return bindingOf(members);
    if (const Field* implicit = owner.isObject() ? nullptr : m_types.memberOf(m_types.plain(owner.kind), member.text))
        return bindingOf(NamedMembers{implicit});
    return unresolvedMember(member, owner, UndeclaredName::Member);
}

Binding Binder::bindCall(const Expression& call)
{
    const Expression& callee = call.callee();
    if (callee.kind != Expression::Name)
        bind(callee.kind == Expression::Member ? callee.object() : callee);
    for (const Expression* argument : call.arguments())
        bind(*argument);

    if (callee.kind == Expression::Name)
        return bindCallByName(call);
    if (callee.kind == Expression::Generic)
        return {Binding::Construction, at(callee).type};
    if (callee.kind != Expression::Member)
        return {Binding::LateCall, &m_types.any()};
    const Expression& receiver = callee.object();
    const Binding& object = at(receiver);
    // Only a class has a Cast of one argument, so an unresolved name before it is a class.
    const bool mayNameClass = object.kind == Binding::Unresolved && receiver.kind == Expression::Name;
    if (callee.text == "Cast" && call.arguments().size() == 1 && (object.kind == Binding::Class || mayNameClass))
        return {Binding::Cast, mayNameClass ? &m_types.named(receiver.text) : object.type};
    if (object.kind == Binding::This && namesBase(receiver) && m_scope.layer)
        return bindCallOnBase(call);
    return object.kind == Binding::Class ? bindCallOnClass(call, *object.type) : bindCallOnValue(call, *object.type);
}

Binding Binder::bindCallByName(const Expression& call)
{
    const Expression& callee = call.callee();
    if (m_scope.type) {
        const Callables& own = m_types.methodsOf(*m_scope.type, callee.text);
        if (!own.empty() && !own[0]->isConstructor())
            return callOf(call, own, Binding::VirtualCall);
    }
    if (const Callables& functions = m_types.lookUpGlobal(callee.text).methods; !functions.empty())
        return callOf(call, functions, Binding::DirectCall);
    if (const Type* type = m_types.find(callee.text, m_scope)) {
        at(callee) = {Binding::Class, type};
        return {Binding::Construction, type};
    }
    if (m_scope.type && !m_types.implicitMethodsOf(*m_scope.type, callee.text).empty())
        return callOf(call, m_types.implicitMethodsOf(*m_scope.type, callee.text), Binding::VirtualCall);
    const auto local = m_localsByName.find(callee.text);
    const bool isVariable = (local != m_localsByName.end() && local->second != none) ||
                            (m_scope.type && m_types.memberOf(*m_scope.type, callee.text));
    at(callee) =
        isVariable ? Binding{Binding::Unresolved, &m_types.any()} : unresolvedName(callee, UndeclaredName::Function);
    return {Binding::LateCall, &m_types.any()};
}

Binding Binder::bindCallOnBase(const Expression& call)
{
    const Callables& all = m_types.methodsOf(*m_scope.type, call.calledName());
    const bool skipsMods = call.receiver()->isName("vanilla");
    const auto inherited = std::ranges::find_if(all, [&](const Callable* method) {
        const Class& home = *method->scope.layer;
        return &home != m_scope.layer && m_scope.layer->isA(home) &&
               !(skipsMods && home.declaration->has(modifiers::isModded));
    });
    if (inherited != all.end())
        return callOf(call, {inherited, all.end()}, Binding::DirectCall);
    if (const Callables& implicit = m_types.implicitMethodsOf(*m_scope.type, call.calledName()); !implicit.empty())
        return callOf(call, implicit, Binding::DirectCall);
    // The game accepts `super` before a method that only the class itself has.
    at(call.callee()) =
        unresolvedMember(call.callee(), all.empty() ? *m_scope.type : m_types.any(), UndeclaredName::Method);
    return {Binding::LateCall, &m_types.any()};
}

Binding Binder::bindCallOnClass(const Expression& call, const Type& type)
{
    const std::string_view name = call.calledName();
    const Callables& own = m_types.methodsOf(type, name);
    const bool isOnThis =
        m_scope.type && m_scope.type->declared && type.declared && m_scope.type->declared->isA(*type.declared);
    if (std::ranges::any_of(own, &Callable::isStatic) || (isOnThis && !own.empty())) {
        Binding binding = callOf(call, own, Binding::DirectCall);
        if (binding.callable && !binding.callable->isStatic() && !isOnThis)
            binding.kind = Binding::OpaqueCall;
        return binding;
    }
    if (const Callables& ofTypename = m_types.methodsOf(m_types.plain(Type::Typename), name); !ofTypename.empty())
        return callOf(call, ofTypename, Binding::VirtualCall);
    if (const Callables& others = own.empty() ? m_types.implicitMethodsOf(type, name) : own; !others.empty())
        return callOf(call, others, others[0]->isStatic() ? Binding::DirectCall : Binding::OpaqueCall);
    at(call.callee()) = unresolvedMember(call.callee(), type, UndeclaredName::Method);
    return {Binding::LateCall, &m_types.any()};
}

Binding Binder::bindCallOnValue(const Expression& call, const Type& type)
{
    const Callables& own = m_types.methodsOf(type, call.calledName());
    const Callables& methods = own.empty() && !type.isOpen() ? m_types.implicitMethodsOf(type, call.calledName()) : own;
    if (!methods.empty())
        return callOf(call, methods, Binding::VirtualCall);
    at(call.callee()) = unresolvedMember(call.callee(), type, UndeclaredName::Method);
    return {Binding::LateCall, &m_types.any()};
}

Overload Binder::choose(const Expression& call, std::span<const Callable* const> candidates)
{
    std::pmr::vector<ArgumentType> arguments(&m_memory);
    arguments.reserve(call.arguments().size());
    for (const Expression* argument : call.arguments())
        arguments.push_back({&m_result.typeOf(*argument), argument->kind == Expression::Named ? argument->text : ""});
    return chooseOverload(m_types, candidates, arguments);
}

Binding Binder::callOf(const Expression& call, std::span<const Callable* const> candidates, Binding::Kind kind)
{
    ++m_result.m_judged;
    at(call.callee()) = {.kind = Binding::Method, .type = &m_types.plain(Type::Function), .methods = candidates};
    const auto [callable, dependsOnValues] = choose(call, candidates);
    if (!callable || dependsOnValues) {
        const bool agree =
            std::ranges::count(candidates, candidates[0]->result, &Callable::result) == std::ssize(candidates);
        return {Binding::LateCall, agree ? candidates[0]->result : &m_types.any()};
    }
    return {.kind = callable->isStatic() ? Binding::DirectCall : kind, .type = callable->result, .callable = callable};
}

Binding Binder::unresolvedName(const Expression& name, UndeclaredName::Kind kind)
{
    UnknownNames& unknown = m_types.unknownNames();
    // A call whose result is dropped makes no object, so it is not of a class of the game's.
    const bool isDroppedCall =
        m_statementCall && m_statementCall->kind == Expression::Call && &m_statementCall->callee() == &name;
    const bool isNoGlobal =
        unknown.knowsAllGlobals() ||
        (!unknown.lacksDependency() && m_scope.layer && (isDroppedCall || isSpelledLikeVariable(name.text))) ||
        (m_scope.layer && name.text.starts_with("m_"));
    const Class* owner = m_scope.type ? m_scope.type->declared : nullptr;
    if (isNoGlobal && (!owner || unknown.knowsAllMembersOf(*owner))) {
        UndeclaredName undeclared{kind, name.text, name.range, owner};
        constexpr std::size_t mostSuggestedLocals = 200;
        for (const Local& local : std::span(m_locals).last(std::min(m_locals.size(), mostSuggestedLocals)))
            undeclared.locals.push_back(local.variable->name);
        reportUndeclared(std::move(undeclared));
    }
    return {Binding::Unresolved, &m_types.any()};
}

Binding Binder::unresolvedMember(const Expression& member, const Type& owner, UndeclaredName::Kind kind)
{
    if (owner.declared && m_types.unknownNames().knowsAllMembersOf(*owner.declared)) {
        // The expression's range may take in brackets around it.
        const auto begin = static_cast<std::uint32_t>(member.text.data() - m_scope.script->source.data());
        reportUndeclared(
            {kind, member.text, {begin, begin + static_cast<std::uint32_t>(member.text.size())}, owner.declared});
    }
    return {Binding::Unresolved, &m_types.any()};
}

void Binder::reportUndeclared(UndeclaredName undeclared)
{
    UnknownNames& unknown = m_types.unknownNames();
    const bool isOfEnum = undeclared.kind == UndeclaredName::Member && undeclared.owner->declaration->isEnum;
    if (unknown.isInUnreadCode(undeclared.name) ||
        (isOfEnum && unknown.isUsedByGame(undeclared.owner->name(), undeclared.name)))
        return;
    ++m_result.m_judged;
    m_result.m_undeclared.push_back(std::move(undeclared));
}

} // namespace walkerscope::enforce
