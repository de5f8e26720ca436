// Statements and whole functions.

#include "sim/enforce/compile/Compiler.h"

#include "sim/enforce/compile/Compilation.h"
#include "sim/enforce/run/Runtime.h"

namespace walkerscope::enforce {

Compilation::Compilation(Runtime& runtime, const Bindings& bindings, Code& code)
    : runtime(runtime), types(runtime.types()), bindings(bindings), builder(code)
{
}

namespace {

class StatementCompiler {
public:
    StatementCompiler(Compilation& shared, const Callable& callable)
        : m_shared(shared), m_builder(shared.builder), m_callable(callable)
    {
    }

    void compileBody()
    {
        const Function& function = *m_callable.function;
        for (std::size_t i = 0; i < function.parameters.size(); ++i)
            expose(*function.parameters[i], reserve(*m_callable.parameters[i]));
        if (m_callable.hasOutParameters)
            m_builder.code().firstToRelease = m_builder.top();
        compileAll(function.body->statements);
        returnDefault();
    }

private:
    using Label = CodeBuilder::Label;
    /// How far the locals reached when a block began.
    struct BlockStart {
        Register top;
        std::size_t locals;
    };
    /// A loop or a switch.
    struct Enclosing {
        Label end;
        std::optional<Label> next;
        Register top; ///< The locals from here on end at a break or a continue.
    };

    /// Returns the register for a variable.
    Register reserve(const Type& type)
    {
        const Register index = m_builder.allocate();
        m_builder.keepAsVariables();
        m_builder.wrote(index, type);
        if (mayHoldObject(type))
            m_objectLocals.push_back(index);
        return index;
    }

    /// Brings the variable into scope.
    void expose(const Variable& variable, Register index, const Field* staticField = nullptr)
    {
        m_shared.registers[&variable] = index;
        m_openLocals.push_back(m_builder.code().locals.size());
        m_builder.code().locals.push_back({variable.name, index, staticField, m_builder.position()});
    }

    BlockStart beginBlock() const { return {m_builder.top(), m_openLocals.size()}; }

    void releaseLocalsFrom(Register top)
    {
        const auto first = std::ranges::lower_bound(m_objectLocals, top);
        if (first != m_objectLocals.end())
            m_builder.emit({Op::Clear, *first, static_cast<Register>(m_objectLocals.back() - *first + 1)});
    }

    void endBlock(BlockStart start)
    {
        releaseLocalsFrom(start.top);
        m_objectLocals.erase(std::ranges::lower_bound(m_objectLocals, start.top), m_objectLocals.end());
        for (; m_openLocals.size() > start.locals; m_openLocals.pop_back())
            m_builder.code().locals[m_openLocals.back()].end = m_builder.position();
        m_builder.freeFrom(start.top);
        m_builder.keepAsVariables();
    }

    void compileAll(List<Statement> statements)
    {
        for (const Statement* statement : statements)
            compile(*statement);
    }

    void compileInBlock(const Statement& statement)
    {
        const BlockStart start = beginBlock();
        compileAll(statement.kind == Statement::Block ? statement.statements : List<Statement>(std::array{&statement}));
        endBlock(start);
    }

    void compile(const Statement& statement)
    {
        if (statement.kind != Statement::Block && statement.kind != Statement::Case)
            m_builder.beginStatement(statement.range.begin);
        switch (statement.kind) {
        case Statement::Block: return compileInBlock(statement);
        case Statement::If: return branch(statement);
        case Statement::For:
        case Statement::While: return loop(statement);
        case Statement::Foreach: return loopOverItems(statement);
        case Statement::Switch: return branchByCase(statement);
        case Statement::Case: return;
        case Statement::Return: return statement.expression ? returnValue(*statement.expression) : returnDefault();
        case Statement::Break:
        case Statement::Continue: return leave(statement.kind);
        case Statement::Evaluate: m_shared.expressions.discard(*statement.expression); break;
        case Statement::Declare:
            for (const Variable* variable : statement.variables)
                declare(*variable);
            break;
        case Statement::Delete:
            m_builder.emit({Op::Delete, m_shared.expressions.compile(*statement.expression).index});
            break;
        case Statement::Thread: m_shared.calls.startThread(*statement.expression);
        }
        m_builder.clearTemporaries();
    }

    void declare(const Variable& variable)
    {
        const Type& type = m_shared.bindings.typeOf(variable);
        if (variable.has(modifiers::isStatic))
            return declareStatic(variable, type);
        const auto reserved = m_shared.registers.find(&variable);
        const Register index = reserved == m_shared.registers.end() ? reserve(type) : reserved->second;
        m_shared.expressions.initialise(variable, type, index);
        m_builder.clearTemporaries();
        expose(variable, index);
    }

    void declareStatic(const Variable& variable, const Type& type)
    {
        const Field& field = m_shared.types.fieldOf(variable, m_callable.scope);
        const Label done = m_builder.newLabel();
        m_builder.emitJump({Op::TestInitialised}, done, {.field = &field});
        const Register value = m_builder.allocate();
        m_shared.expressions.initialise(variable, type, value);
        m_builder.emitSlow({.op = Op::SetStatic, .b = value}, {.field = &field});
        m_builder.clearTemporaries();
        m_builder.bind(done);
        expose(variable, 0, &field);
    }

    void returnValue(const Expression& value)
    {
        // Returning moves the value, and the caller still needs an out parameter.
        const auto target = m_callable.hasOutParameters ? std::optional(m_builder.allocate()) : std::nullopt;
        m_builder.emit({Op::Return, m_shared.expressions.compileAs(value, *m_callable.result, target).index});
        m_builder.forgetTemporaries();
    }

    void returnDefault()
    {
        if (const ScriptValue result = defaultOf(*m_callable.result); result.isNull())
            m_builder.emit({Op::ReturnNothing});
        else
            m_builder.emit({Op::Return, m_shared.expressions.constant(result, *m_callable.result).index});
        m_builder.forgetTemporaries();
    }

    void leave(Statement::Kind kind)
    {
        const auto enclosing = std::find_if(m_enclosing.rbegin(), m_enclosing.rend(), [kind](const Enclosing& outer) {
            return kind == Statement::Break || outer.next;
        });
        if (enclosing == m_enclosing.rend())
            return returnDefault();
        releaseLocalsFrom(enclosing->top);
        m_builder.emitJump({Op::Jump}, kind == Statement::Break ? enclosing->end : *enclosing->next);
    }

    void branch(const Statement& statement)
    {
        const Label otherwise = m_builder.newLabel();
        const Label end = m_builder.newLabel();
        m_shared.conditions.jumpIf(*statement.expression, false, otherwise);
        compileInBlock(statement.thenBranch());
        if (statement.elseBranch())
            m_builder.emitJump({Op::Jump}, end);
        m_builder.bind(otherwise);
        if (statement.elseBranch())
            compileInBlock(*statement.elseBranch());
        m_builder.bind(end);
    }

    void loopBody(const Statement& loop, Label end)
    {
        const Label next = m_builder.newLabel();
        m_enclosing.push_back({end, next, m_builder.top()});
        compileInBlock(loop.loopBody());
        m_enclosing.pop_back();
        m_builder.bind(next);
    }

    /// The condition stands before the first turn and after each, which saves a jump in every turn.
    void loop(const Statement& statement)
    {
        const bool isFor = statement.kind == Statement::For;
        const BlockStart start = beginBlock();
        const Label body = m_builder.newLabel();
        const Label end = m_builder.newLabel();
        compileAll(isFor ? statement.initialisers() : List<Statement>());
        m_builder.continueStatement(statement.range.begin);
        if (statement.expression)
            m_shared.conditions.jumpIf(*statement.expression, false, end);
        m_builder.bind(body);
        loopBody(statement, end);
        if (isFor && !statement.increments().empty()) {
            compileInBlock(*statement.statements[1]);
            m_builder.continueStatement(statement.range.begin);
        } else {
            m_builder.beginStatement(statement.range.begin);
        }
        if (statement.expression)
            m_shared.conditions.jumpIf(*statement.expression, true, body);
        else
            m_builder.emitJump({Op::Jump}, body);
        m_builder.bind(end);
        endBlock(start);
    }

    void loopOverItems(const Statement& statement)
    {
        const BlockStart start = beginBlock();
        const Type& any = m_shared.types.any();
        const Register container = reserve(any);
        reserve(m_shared.plain(Type::Int));
        const Layout& layout =
            m_shared.types.layoutOf(*m_shared.expressions.compile(*statement.expression, {container}).type);
        m_builder.clearTemporaries();
        m_builder.emit({Op::BeginItems, container}, {.expression = statement.expression});
        std::vector<Register> variables;
        for (const Variable* variable : statement.variables)
            variables.push_back(reserve(m_shared.bindings.typeOf(*variable)));

        const Label body = m_builder.newLabel();
        const Label end = m_builder.newLabel();
        m_builder.emitJump({Op::TestNextItem, container, variables.back(), 0}, end);
        m_builder.bind(body);
        for (std::size_t i = 0; i < variables.size(); ++i) {
            const bool isItem = i + 1 == variables.size();
            if (!isItem)
                m_builder.emit({Op::GetKey, variables[i], container});
            const Type* given = isItem ? layout.item.type : &m_shared.plain(Type::Int);
            given = !isItem && layout.container == Container::Map ? layout.key.type : given;
            m_shared.expressions.convert(
                m_builder.wrote(variables[i], layout.container == Container::None ? any : *given),
                m_shared.bindings.typeOf(*statement.variables[i]), variables[i]);
            expose(*statement.variables[i], variables[i]);
        }
        loopBody(statement, end);
        m_builder.beginStatement(statement.range.begin);
        m_builder.emitJump({Op::TestNextItem, container, variables.back(), 1}, body);
        m_builder.bind(end);
        endBlock(start);
    }

    void branchByCase(const Statement& statement)
    {
        const BlockStart start = beginBlock();
        const Operand subject = m_shared.expressions.compile(
            *statement.expression, {reserve(m_shared.bindings.typeOf(*statement.expression))});
        m_builder.clearTemporaries();
        // What an earlier case declares is in scope in the later ones, which may be jumped to.
        for (const Statement* inner : statement.statements) {
            for (const Variable* variable : inner->kind == Statement::Declare ? inner->variables : List<Variable>()) {
                const Type& type = m_shared.bindings.typeOf(*variable);
                m_builder.emitConstant(Op::Default, m_shared.registers[variable] = reserve(type), defaultOf(type));
            }
        }
        const Label end = m_builder.newLabel();
        std::optional<Label> fallback;
        std::deque<Label> cases;
        for (const Statement* inner : statement.statements) {
            if (inner->kind != Statement::Case)
                continue;
            cases.push_back(m_builder.newLabel());
            if (inner->expression)
                m_shared.conditions.jumpIfEqual(subject, *inner->expression, cases.back());
            else if (!fallback)
                fallback = cases.back();
        }
        m_builder.emitJump({Op::Jump}, fallback.value_or(end));
        m_enclosing.push_back({end, std::nullopt, m_builder.top()});
        for (const Statement* inner : statement.statements) {
            if (inner->kind == Statement::Case) {
                m_builder.bind(cases.front());
                cases.pop_front();
            }
            compile(*inner);
        }
        m_enclosing.pop_back();
        m_builder.bind(end);
        endBlock(start);
    }

    Compilation& m_shared;
    CodeBuilder& m_builder;
    const Callable& m_callable;
    std::vector<Register> m_objectLocals;  ///< Those in scope that may hold an object, in rising order.
    std::vector<std::size_t> m_openLocals; ///< Indices into Code::locals.
    std::vector<Enclosing> m_enclosing;
};

/// What all kinds of code have in common.
struct CodeHeading {
    Scope scope;
    std::uint32_t byte = 0;
    const Callable* callable = nullptr;
    bool hasSelf = false;

    std::unique_ptr<Code> emptyCode() const
    {
        auto code = std::make_unique<Code>();
        code->scope = scope;
        code->callable = callable;
        code->hasSelf = hasSelf;
        code->endToRelease = hasSelf ? 1 : 0;
        return code;
    }
};

std::unique_ptr<Code> failingCode(Runtime& runtime, const CodeHeading& heading, const std::string& message)
{
    auto code = heading.emptyCode();
    CodeBuilder builder(*code);
    builder.allocate(heading.callable ? std::min<std::size_t>(heading.callable->parameters.size(), INT16_MAX) : 0);
    builder.continueStatement(heading.byte);
    // In the game's code it is a script's error, so that the call is abandoned and the run goes on.
    builder.emit({.op = Op::Fail, .c = !heading.scope.isUserCode()}, {.message = runtime.types().keep(message)});
    return code;
}

template <typename Emit>
std::unique_ptr<Code> compileWith(Runtime& runtime, const CodeHeading& heading, const Bindings& bindings,
                                  const Emit& emit)
try {
    auto code = heading.emptyCode();
    Compilation shared(runtime, bindings, *code);
    shared.builder.continueStatement(heading.byte);
    emit(shared);
    shared.builder.finish();
    code->undeclaredNames = bindings.undeclaredNames();
    return code;
} catch (const CodeBuilder::TooLarge&) {
    return failingCode(runtime, heading, "this function or its class has more than 65,535 variables");
}

} // namespace

std::unique_ptr<Code> compileFunction(Runtime& runtime, const Callable& callable)
{
    CodeHeading heading{callable.scope, callable.function->range.begin, &callable, !callable.isStatic()};
    if (const auto& errors = callable.scope.script->errors; !errors.empty()) {
        heading.byte = errors.front().range.begin;
        return failingCode(runtime, heading, "this file cannot be run: " + errors.front().message);
    }
    return compileWith(runtime, heading, runtime.types().bindingsOf(callable),
                       [&](Compilation& shared) { StatementCompiler(shared, callable).compileBody(); });
}

std::unique_ptr<Code> compileFirstValue(Runtime& runtime, const Field& field)
{
    const CodeHeading heading{field.scope, field.variable->range.begin, nullptr, !field.isStatic};
    return compileWith(runtime, heading, Bindings(runtime.types(), field.scope, *field.variable),
                       [&field](Compilation& shared) {
                           const Register value = shared.builder.allocate();
                           shared.expressions.initialise(*field.variable, *field.use.type, value);
                           shared.builder.emit({Op::Return, value});
                       });
}

std::unique_ptr<Code> compileExpression(Runtime& runtime, const Scope& scope, const Expression& expression,
                                        const Type* wanted)
{
    return compileWith(runtime, {scope, expression.range.begin}, Bindings(runtime.types(), scope, expression),
                       [&](Compilation& shared) {
                           const Operand value = wanted ? shared.expressions.compileAsInferred(expression, *wanted)
                                                        : shared.expressions.compile(expression);
                           shared.builder.emit({Op::Return, value.index});
                       });
}

} // namespace walkerscope::enforce
