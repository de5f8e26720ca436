#include "sim/scripted/DrawnAnswers.h"

#include "protocol/base/Text.h"
#include "sim/scripted/ScriptedSimulation.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/scenario/Readers.h"

namespace walkerscope::sim::scripted {

using enforce::Expression;
using enforce::Type;

namespace {

/// Each round gets one branch further in every stopped call. Longer chains of guesses say little about the game.
constexpr int mostRounds = 12;
constexpr std::size_t mostChoices = 16;

const enforce::Statement* findStatement(const enforce::Statement& statement, std::uint32_t byte)
{
    if (statement.range.begin == byte && statement.kind != enforce::Statement::Block)
        return &statement;
    for (const enforce::Statement* inner : statement.statements) {
        if (const enforce::Statement* found = findStatement(*inner, byte))
            return found;
    }
    return nullptr;
}

const enforce::Statement* statementAt(enforce::Site site)
{
    const enforce::Statement* found = nullptr;
    const auto search = [&](enforce::List<enforce::Function> functions) {
        for (const enforce::Function* function : functions)
            found = !found && function->body ? findStatement(*function->body, site.byte) : found;
    };
    search(site.script->functions);
    for (const enforce::ClassDeclaration* declared : site.script->classes)
        search(declared->methods);
    return found;
}

/// The statement's own expressions, with the labels of a switch.
std::vector<const Expression*> expressionsOf(const enforce::Statement* statement)
{
    std::vector<const Expression*> found;
    const auto addFrom = [&found](const Expression* expression) {
        if (expression)
            forEachExpression(*expression, [&](const Expression& part) { found.push_back(&part); });
    };
    if (!statement)
        return found;
    addFrom(statement->expression);
    for (const enforce::Statement* inner : statement->statements)
        addFrom(inner->kind == enforce::Statement::Case ? inner->expression : nullptr);
    return found;
}

bool leaves(const enforce::Statement& statement)
{
    using enforce::Statement;
    if (statement.kind == Statement::Block)
        return !statement.statements.empty() && leaves(*statement.statements.back());
    return statement.kind == Statement::Return || statement.kind == Statement::Continue;
}

/// The value that the flag of that name must have for the condition to be `wanted`; nullopt if it does not occur.
std::optional<bool> flagFor(const Expression& condition, std::string_view name, bool wanted)
{
    if (condition.op == enforce::Operator::Not)
        return flagFor(condition.operand(), name, !wanted);
    if (isLogical(condition.op)) {
        const auto left = flagFor(condition.left(), name, wanted);
        return left ? left : flagFor(condition.right(), name, wanted);
    }
    return condition.calledName() == name || condition.text == name ? std::optional(wanted) : std::nullopt;
}

/// The flag's value with which the method goes on: past an early return, into a branch, or out of a loop.
std::optional<bool> flagThatGoesOn(const enforce::Statement* statement, std::string_view name)
{
    if (!statement || !statement->expression || (statement->kind != enforce::Statement::If && !statement->isLoop()))
        return std::nullopt;
    return flagFor(*statement->expression, name, !statement->isLoop() && !leaves(statement->thenBranch()));
}

/// One answer serves all machines, so none can be given to a question about the machine itself.
bool asksAboutMachine(std::string_view name)
{
    constexpr std::array questions{"IsProxy",  "IsMaster",    "IsOwner",      "IsServer",
                                   "IsClient", "IsAuthority", "IsOwnerProxy", "IsRemoteProxy",
                                   "Role",     "GetRole",     "IsLocalPlayer"};
    return std::ranges::count(questions, name) > 0;
}

/// The type of a result or a member that is named like "Class.Name"; null if no script declares it.
const Type* typeOfSource(enforce::Types& types, std::string_view source)
{
    const std::size_t dot = source.rfind('.');
    const Type* owner = dot == std::string_view::npos ? nullptr : types.find(source.substr(0, dot));
    const enforce::NamedMembers& named =
        owner ? types.lookUp(*owner, source.substr(dot + 1)) : types.lookUpGlobal(source);
    if (named.field)
        return named.field->use.type;
    return named.methods.empty() ? nullptr : named.methods[0]->result;
}

/// Such a call is unknown only on an unknown object, and an answer would replace it on all others too.
bool isSimulated(enforce::Types& types, std::string_view source)
{
    const std::size_t dot = source.rfind('.');
    const Type* owner = dot == std::string_view::npos ? nullptr : types.find(source.substr(0, dot));
    if (!owner)
        return false;
    return std::ranges::any_of(types.methodsOf(*owner, source.substr(dot + 1)), [&](const enforce::Callable* method) {
        const bool isOfLanguage = !owner->isObject() || owner->name == "Class" ||
                                  types.layoutOf(*owner).container != enforce::Container::None;
        return method->scope.isUserCode() ? method->function->body != nullptr
                                          : isOfLanguage && findNative(types, allNatives(), *method);
    });
}

/// Whether the source is a method that is given a list, and returns nothing or the number of its items.
bool fillsList(enforce::Types& types, std::string_view source)
{
    const std::size_t dot = source.rfind('.');
    const Type* owner = dot == std::string_view::npos ? nullptr : types.find(source.substr(0, dot));
    const auto isList = [&types](const Type* type) {
        return types.layoutOf(*type).container != enforce::Container::None;
    };
    return owner &&
           std::ranges::any_of(types.methodsOf(*owner, source.substr(dot + 1)), [&](const enforce::Callable* method) {
               return (method->result->isVoid() || (method->result->kind == Type::Int && !method->result->isEnum())) &&
                      std::ranges::any_of(method->parameters, isList);
           });
}

/// 0, 1, and a number on each side of those that the statement names.
template <typename Number>
toml::array numbersAround(std::span<const Expression* const> expressions)
{
    std::set<Number> numbers{0, 1};
    for (const Expression* part : expressions) {
        if (part->kind != Expression::Integer && part->kind != Expression::Float)
            continue;
        const double written = part->kind == Expression::Integer ? static_cast<double>(part->integer) : part->real;
        for (const double step : {-1.0, 0.0, 1.0})
            numbers.insert(static_cast<Number>(std::clamp<double>(written + step, INT32_MIN, INT32_MAX)));
    }
    toml::array choices;
    for (const Number number : numbers)
        choices.push_back(number);
    return choices;
}

toml::array textsAmong(std::span<const Expression* const> expressions)
{
    std::set<std::string> texts{"", "text"};
    for (const Expression* part : expressions) {
        if (part->kind == Expression::String)
            texts.insert(validUtf8(part->stringValue()));
    }
    toml::array choices;
    for (const std::string& text : texts)
        choices.push_back(text);
    return choices;
}

/// Without a declaration, the statement's literals give the type.
Type::Kind kindSuggestedBy(std::span<const Expression* const> expressions)
{
    for (const auto& [literal, kind] : {std::pair(Expression::Float, Type::Float),
                                        {Expression::Integer, Type::Int},
                                        {Expression::String, Type::String}}) {
        if (std::ranges::count(expressions, literal, &Expression::kind) > 0)
            return kind;
    }
    return Type::Bool;
}

/// Empty if nothing can be drawn for that type.
toml::array choicesFor(enforce::Types& types, const Type* type, std::span<const Expression* const> expressions)
{
    toml::array choices;
    if (type && type->isEnum()) {
        for (const enforce::Variable* value : type->declared->declaration->fields)
            choices.push_back(std::string(value->name));
        return choices;
    }
    switch (type ? type->kind : kindSuggestedBy(expressions)) {
    case Type::Bool: return toml::array{false, true};
    case Type::Int: return numbersAround<std::int64_t>(expressions);
    case Type::Float:
    case Type::Time: return numbersAround<double>(expressions);
    case Type::String: return textsAmong(expressions);
    case Type::Vector: return toml::array{"0 0 0", "1 0 0", "100 0 100"};
    default: break;
    }
    const enforce::Container container = types.layoutOf(*type).container;
    if (container == enforce::Container::Map)
        choices.push_back(toml::table());
    else if (container != enforce::Container::None)
        choices.push_back(toml::array());
    return choices;
}

} // namespace

toml::table DrawnAnswer::table() const
{
    if (choices.empty())
        return toml::table{{"call", call}};
    toml::table answer{{"call", call}, {"one_of", choices}};
    answer.insert("returns", choices[chosen]);
    return answer;
}

std::optional<DrawnAnswer> drawAnswer(enforce::Types& types, const StoppedCalls::Stop& stop, std::uint64_t seed)
{
    const std::string_view name = stop.needs.substr(stop.needs.rfind('.') + 1);
    if (name.empty() || !stop.lacksClass.empty() || stop.needs.find(' ') != std::string::npos || !stop.site.script ||
        asksAboutMachine(name) || stop.needs.starts_with("array") || stop.needs.starts_with("map") ||
        stop.needs.starts_with("set<") || isSimulated(types, stop.needs))
        return std::nullopt;
    const enforce::Statement* statement = statementAt(stop.site);
    const Type* type = typeOfSource(types, types.keep(stop.needs));
    if (type && fillsList(types, types.keep(stop.needs)))
        return DrawnAnswer{std::string(stop.needs), type->kind == Type::Int ? toml::array{0} : toml::array()};
    toml::array choices = choicesFor(types, type, expressionsOf(statement));
    if (choices.empty())
        return std::nullopt;
    choices.truncate(mostChoices);
    auto chosen = static_cast<std::size_t>(Random(seed, stop.needs).integer(0, std::ssize(choices) - 1));
    if (const auto flag = flagThatGoesOn(statement, name); flag && choices[0].is_boolean())
        chosen = *flag ? 1 : 0;
    // An empty text or a zero usually stands for "none", at which a method gives up.
    if (chosen == 0 && choices.size() > 1 && !choices[0].is_boolean())
        chosen = 1;
    return DrawnAnswer{std::string(stop.needs), std::move(choices), chosen};
}

bool canAnswerWithObject(enforce::Types& types, const StoppedCalls::Stop& stop)
{
    const std::size_t dot = stop.needs.rfind('.');
    const Type* owner = dot == std::string_view::npos ? nullptr : types.find(stop.needs.substr(0, dot));
    const std::string_view name = stop.needs.substr(dot + 1);
    if (!owner || types.methodsOf(*owner, name).empty())
        return false;
    const enforce::Callable& method = *types.methodsOf(*owner, name).front();
    const Type& wanted = types.named(stop.lacksClass);
    return !method.scope.isUserCode() && wanted.isA(*method.result) && method.result->name != "Managed" &&
           (name == "FindEntityByName" || !findNative(types, allNatives(), method));
}

std::vector<DrawnAnswer> drawAnswers(ScriptedScenario scenario, std::uint64_t seed)
{
    enforce::Types types(scenario.scripts->program());
    std::vector<DrawnAnswer> drawn;
    for (int round = 0; round < mostRounds; ++round) {
        ScriptedSimulation simulation(scenario);
        while (!simulation.finished())
            simulation.step();
        const std::size_t before = drawn.size();
        for (const StoppedCalls::Stop& stop : simulation.stoppedCalls()) {
            auto answer = std::ranges::count(scenario.answers, stop.needs, &Answer::call) == 0
                              ? drawAnswer(types, stop, seed)
                              : std::nullopt;
            if (!answer)
                continue;
            scenario.answers.push_back({answer->call});
            if (!answer->choices.empty())
                scenario.answers.back().returns = literalOf(answer->choices[answer->chosen]);
            drawn.push_back(std::move(*answer));
        }
        if (drawn.size() == before)
            break;
    }
    return drawn;
}

} // namespace walkerscope::sim::scripted
