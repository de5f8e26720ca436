// Declarations: classes, enums, typedefs, and their or the file's variables and functions.

#include "protocol/base/Text.h"
#include "sim/enforce/syntax/TokenReader.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

namespace {

class DeclarationParser {
public:
    explicit DeclarationParser(TokenReader& reader) : m_reader(reader), m_script(reader.script()) {}

    void file()
    {
        while (!m_reader.isAtEnd())
            declarationOrSkip(m_script.globals, m_script.functions);
    }

private:
    void declarationOrSkip(std::vector<const Variable*>& variables, std::vector<const Function*>& functions)
    {
        const std::size_t start = m_reader.position();
        try {
            if (!m_reader.takes(";"))
                declaration(variables, functions);
        } catch (const TokenReader::Abandoned&) {
            m_reader.recover(start);
        }
    }

    List<Expression> attributes()
    {
        std::vector<const Expression*> calls;
        while (m_reader.takes("[")) {
            do {
                const Expression* call = parseExpression(m_reader);
                if (call->kind != Expression::Call)
                    call = m_reader.makeExpression({.kind = Expression::Call,
                                                    .range = call->range,
                                                    .parts = m_reader.keep<Expression>({&call, 1})});
                calls.push_back(call);
            } while (m_reader.takes(",") && !m_reader.isAt("]"));
            m_reader.expect("]");
            m_reader.takes(";");
        }
        return m_reader.keep<Expression>(calls);
    }

    const TypeName* type()
    {
        const TypeName* found = tryType(m_reader);
        if (!found)
            m_reader.fail("a declaration");

        return found;
    }

    void declaration(std::vector<const Variable*>& variables, std::vector<const Function*>& functions)
    {
        const TokenReader::Nesting nesting(m_reader);
        Declaration head{.attributes = attributes()};
        // Attributes may be left over where a condition takes their declaration away.
        if (!head.attributes.empty() && (m_reader.isAt("}") || m_reader.isAtEnd()))
            return;
        head.modifiers = takeModifiers(m_reader);
        if (m_reader.isAt("class") || m_reader.isAt("enum")) {
            classOrEnum({head});
        } else if (m_reader.takes("typedef")) {
            m_script.typedefs.push_back(parseVariable(m_reader, {head, type()}));
            m_reader.endStatement();
        } else if (const TypeName* result = type(); m_reader.isAt("~") || (m_reader.isAt("(", 1) && isAtParameters())) {
            functions.push_back(function({head, result}));
        } else {
            parseVariables(m_reader, {head, result}, variables);
            m_reader.endStatement();
        }
    }

    /// At the name before the bracket. `T x(1)` is a variable.
    bool isAtParameters()
    {
        const std::size_t start = m_reader.position();
        m_reader.goBackTo(start + 2);
        const bool hasParameters =
            m_reader.isAt(")") || m_reader.isAt("void") || takeModifiers(m_reader) != 0 || isAtDeclaration(m_reader);
        m_reader.goBackTo(start);
        return hasParameters;
    }

    const Function* function(Function function)
    {
        const std::uint32_t begin = m_reader.here();
        m_reader.takes("~");
        m_reader.takeName(function, "a name");
        function.range = m_reader.since(begin);
        function.name = m_script.textOf(function.range);
        function.firstExpression = m_reader.expressionCount();
        m_reader.expect("(");
        std::vector<const Variable*> parameters;
        if (m_reader.isAt(")", 1))
            m_reader.takes("void");
        while (!m_reader.takes(")")) {
            Variable parameter;
            parameter.modifiers = takeModifiers(m_reader);
            parameter.type = type();
            parameters.push_back(parseVariable(m_reader, parameter));
            if (!m_reader.takes(",") && !m_reader.isAt(")"))
                m_reader.fail("\",\" or \")\"");
        }
        function.parameters = m_reader.keep<Variable>(parameters);
        if (m_reader.isAt("{", 1))
            m_reader.takes(";");
        if (m_reader.isAt("{"))
            function.body = parseBlock(m_reader);
        else
            m_reader.endStatement();
        function.expressionCount = m_reader.expressionCount() - function.firstExpression;
        return m_reader.make(function);
    }

    void classOrEnum(ClassDeclaration declared)
    {
        declared.isEnum = m_reader.take().text == "enum";
        m_reader.takeName(declared, "a name");
        std::vector<const Variable*> variables;
        if (m_reader.takes("<")) {
            do {
                variables.push_back(typeParameter());
            } while (m_reader.takes(","));
            m_reader.expect(">");
        }
        declared.typeParameters = m_reader.keep<Variable>(std::exchange(variables, {}));
        if (m_reader.takes(":") || m_reader.takes("extends"))
            declared.base = type();
        // With a semicolon and no body, it only says that there will be such a class.
        if (m_reader.takes(";") && !m_reader.isAt("{") && !declared.base) {
            m_script.skippedWords.push_back(declared.name);
            return;
        }
        std::vector<const Function*> methods;
        const bool hasBody = m_reader.takes("{");
        while (hasBody && !m_reader.isAt("}") && !m_reader.isAtEnd()) {
            if (declared.isEnum)
                enumValue(variables);
            else
                declarationOrSkip(variables, methods);
        }
        declared.fields = m_reader.keep<Variable>(variables);
        declared.methods = m_reader.keep<Function>(methods);
        m_script.classes.push_back(m_reader.make(declared));
        if (hasBody)
            m_reader.expect("}");
        else if (!declared.base)
            m_reader.fail("\"{\"");
    }

    const Variable* typeParameter()
    {
        Variable parameter;
        m_reader.takeName(parameter, "a type");
        m_reader.takeName(parameter, "a name");
        return m_reader.make(parameter);
    }

    void enumValue(std::vector<const Variable*>& values)
    {
        if (!m_reader.takes(",") && !m_reader.takes(";"))
            values.push_back(parseVariable(
                m_reader, {{.modifiers = modifiers::isStatic | modifiers::isConst, .attributes = attributes()}}));
    }

    TokenReader& m_reader;
    Script& m_script;
};

} // namespace

std::unique_ptr<Script> unreadableScript(std::string path, std::string reason)
{
    auto script = std::make_unique<Script>();
    script->path = std::move(path);
    script->errors.push_back({{}, std::move(reason)});
    return script;
}

std::unique_ptr<Script> parseScript(std::string path, std::string_view text, const Defines& defines)
{
    if (text.size() > limits::scriptBytes)
        return unreadableScript(std::move(path),
                                fmt::format("it is over the limit of {} MiB", limits::scriptBytes >> 20));
    auto script = std::make_unique<Script>();
    script->path = std::move(path);
    script->source = withLineFeeds(std::string(text));
    TokenReader reader(*script, defines);
    DeclarationParser(reader).file();
    for (SyntaxError& error : script->errors) {
        if (script->cutShortBy && error.range.begin == script->source.size())
            error = {*script->cutShortBy, "this condition has no #endif, so the rest of the file is skipped"};
    }
    std::ranges::stable_sort(script->errors, {}, [](const SyntaxError& error) { return error.range.begin; });
    return script;
}

} // namespace walkerscope::enforce
