#include "sim/enforce/names/Body.h"

#include <algorithm>
#include <ranges>

namespace walkerscope::enforce {

Body::Body(const Program& program, Method method) : m_program(program), m_method(method)
{
    std::vector<const Variable*> inSight(method.function->parameters.begin(), method.function->parameters.end());
    if (method.function->body)
        bind(*method.function->body, inSight);
}

void Body::bind(const Expression& expression, const std::vector<const Variable*>& inSight)
{
    forEachExpression(expression, [&](const Expression& part) {
        if (part.kind != Expression::Name)
            return;
        if (const auto local = std::ranges::find(inSight | std::views::reverse, part.text, &Variable::name);
            local != inSight.rend())
            m_locals[&part] = *local;
    });
}

void Body::bind(const Statement& statement, std::vector<const Variable*>& inSight)
{
    const std::size_t before = inSight.size();
    // The start of a for is a block whose variables outlast it.
    const std::size_t first = statement.kind == Statement::For ? 1 : 0;
    for (const Statement* start : first == 1 ? statement.statements[0]->statements : List<Statement>())
        bind(*start, inSight);
    if (statement.expression)
        bind(*statement.expression, inSight);
    for (const Variable* variable : statement.variables) {
        if (variable->value)
            bind(*variable->value, inSight);
        inSight.push_back(variable);
    }
    for (const Statement* inner : statement.statements.subspan(first))
        bind(*inner, inSight);
    if (statement.kind != Statement::Declare)
        inSight.resize(before);
}

bool Body::isOfThis(const Expression& reference)
{
    return reference.kind == Expression::Name ||
           (reference.kind == Expression::Member &&
            (reference.parts[0]->isName("this") || reference.parts[0]->isName("super") ||
             reference.parts[0]->isName("vanilla")));
}

const Variable* Body::localOf(const Expression& name) const
{
    const auto found = m_locals.find(&name);
    return found == m_locals.end() ? nullptr : found->second;
}

Type Body::objectOf(const Expression& reference, int depth) const
{
    if (reference.kind == Expression::Member)
        return typeOf(*reference.parts[0], depth);
    return reference.kind == Expression::Name && m_method.owner && !localOf(reference)
               ? Type{m_method.owner->name(), m_method.owner}
               : Type();
}

Member Body::memberOf(const Expression& reference) const
{
    const Class* object = objectOf(reference).declared;
    return object ? object->member(reference.text) : Member();
}

std::vector<Method> Body::methodsOf(const Expression& reference) const
{
    const Class* object = objectOf(reference).declared;
    return object ? object->methods(reference.text) : std::vector<Method>();
}

Type Body::typeOf(const Expression& expression, int depth) const
{
    constexpr int deepest = 12;
    switch (depth > deepest ? Expression::Null : expression.kind) {
    case Expression::Integer: return {"int"};
    case Expression::Float: return {"float"};
    case Expression::String: return m_program.typeNamed("string");
    case Expression::Bool: return {"bool"};
    case Expression::Name:
    case Expression::Member: return typeOfReference(expression, depth + 1);
    case Expression::Call: return typeOfCall(expression, depth + 1);
    case Expression::Index: return elementOf(typeOf(*expression.parts[0], depth + 1));
    case Expression::New:
    case Expression::Cast:
    case Expression::Generic: {
        Type type = m_program.resolveIn(*expression.type, m_method.owner, {});
        type.isClassName = expression.kind == Expression::Generic;
        return type;
    }
    case Expression::Named:
    case Expression::Postfix:
    case Expression::Assign: return typeOf(*expression.parts[0], depth + 1);
    case Expression::Prefix: return expression.text == "!" ? Type{"bool"} : typeOf(*expression.parts[0], depth + 1);
    case Expression::Binary: return typeOfOperation(expression, depth + 1);
    default: return {};
    }
}

Type Body::typeOfReference(const Expression& reference, int depth) const
{
    const auto typeOfVariable = [&](const Variable& variable, const Class* owner, const Type& object) {
        if (!variable.type)
            return Type{owner->name(), owner};
        Type type = m_program.resolveIn(*variable.type, owner, object);
        type.isArray = type.isArray || variable.isArray;
        return type;
    };
    if (const Variable* local = localOf(reference))
        return local->type->name == "auto" && local->value ? typeOf(*local->value, depth)
                                                           : typeOfVariable(*local, m_method.owner, {});
    const Class* own = m_method.owner;
    if (reference.isName("this") || reference.isName("super") || reference.isName("vanilla")) {
        const Class* object = !own || reference.text == "this" ? own : own->parent;
        return object ? Type{object->name(), object} : Type();
    }
    const Type object = objectOf(reference, depth);
    if (const Member member = object.declared ? object.declared->member(reference.text) : Member())
        return typeOfVariable(*member.variable, member.owner, object);
    if (reference.kind != Expression::Name)
        return {};
    if (const Variable* global = m_program.findGlobal(reference.text))
        return typeOfVariable(*global, nullptr, {});
    Type named = m_program.typeNamed(reference.text);
    named.isClassName = true;
    return named.declared ? named : Type();
}

Type Body::typeOfCall(const Expression& call, int depth) const
{
    const Expression& callee = call.callee();
    if (Type converted{callee.kind == Expression::Name ? callee.text : ""}; !converted.plainName().empty())
        return converted;
    Type object = objectOf(callee, depth);
    if (callee.text == "Cast" && callee.kind == Expression::Member) {
        object.isClassName = false;
        return object;
    }
    std::vector<Method> methods = object.declared ? object.declared->methods(callee.text) : std::vector<Method>();
    if (const Function* function = callee.kind == Expression::Name ? m_program.findFunction(callee.text) : nullptr;
        function && methods.empty())
        methods.push_back({nullptr, function});
    // Overloads are not told apart, so they must agree.
    const auto differs = [&](const Method& other) {
        return other.function->result->name != methods[0].function->result->name;
    };
    if (methods.empty() || std::ranges::any_of(methods, differs))
        return {};
    return m_program.resolveIn(*methods[0].function->result, methods[0].owner, object);
}

Type Body::typeOfOperation(const Expression& operation, int depth) const
{
    const std::string_view sign = operation.text;
    if (sign == "&&" || sign == "||" || sign.ends_with('=') || sign == "<" || sign == ">")
        return {"bool"};
    if (sign.find_first_of("+-*/") == std::string_view::npos)
        return {"int"};
    const std::string_view left = typeOf(*operation.parts[0], depth).plainName();
    const std::string_view right = typeOf(*operation.parts[1], depth).plainName();
    if (left == "string")
        return m_program.typeNamed(left);
    const auto isNumber = [](std::string_view name) { return name == "int" || name == "float"; };
    if (isNumber(left) && isNumber(right))
        return {left == right ? left : "float"};
    return left == "vector" && (sign != "*" || isNumber(right)) ? m_program.typeNamed(left) : Type();
}

Type Body::elementOf(const Type& container) const
{
    if (container.isArray)
        return {container.name, container.declared, container.arguments};
    if (container.name == "vector")
        return {"float"};
    const std::vector<Method> getters = container.declared ? container.declared->methods("Get") : std::vector<Method>();
    return getters.empty() ? Type() : m_program.resolveIn(*getters[0].function->result, getters[0].owner, container);
}

} // namespace walkerscope::enforce
