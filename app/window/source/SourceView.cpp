#include "app/window/source/SourceView.h"

#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

#include <ranges>

namespace walkerscope::ui {

namespace {

constexpr int marginWidth = 58;

/// A statement that never began is dimmed to its end, with all that is in it.
void findUnrunLines(const enforce::Script& script, const enforce::Statement& statement, const std::set<int>& ran,
                    std::set<int>& lines)
{
    const int first = script.lineOf(statement.range.begin);
    if (statement.kind == enforce::Statement::Block || statement.kind == enforce::Statement::Case ||
        ran.contains(first)) {
        for (const enforce::Statement* inner : statement.statements)
            findUnrunLines(script, *inner, ran, lines);
        return;
    }
    for (int line = first; line <= script.lineOf(statement.range.end - 1); ++line)
        lines.insert(line);
}

std::set<int> unrunLinesOf(const enforce::Script& script, const std::set<int>& ran)
{
    std::vector<const enforce::Function*> functions = script.functions;
    for (const enforce::ClassDeclaration* declared : script.classes)
        functions.insert(functions.end(), declared->methods.begin(), declared->methods.end());
    std::set<int> lines;
    for (const enforce::Function* function : functions) {
        if (!function->body || function->body->statements.empty())
            continue;
        const int first = script.lineOf(function->range.begin);
        const int last = script.lineOf(function->body->range.end - 1);
        if (ran.lower_bound(first) != ran.upper_bound(last))
            findUnrunLines(script, *function->body, ran, lines);
        else
            std::ranges::copy(std::views::iota(first, last + 1), std::inserter(lines, lines.end()));
    }
    return lines;
}

} // namespace

class SourceView::Colouring : public QSyntaxHighlighter {
public:
    explicit Colouring(SourceView& view) : QSyntaxHighlighter(view.document()), m_view(view) {}

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression parts(
            R"((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"])*"?|\b\d[\w.]*)|\b(Rpc|BumpMe|Rpl(?:Prop|Rpc|Save|Load))\b|)"
            R"(\b(auto|autoptr|bool|break|case|class|const|continue|default|delete|else|enum|false|float|for|foreach|if|inout|int|modded|new|notnull|null|out|override|private|protected|ref|return|static|string|super|switch|this|true|typedef|typename|vector|void|while)\b)");
        const Theme& theme = Theme::current();
        const bool isDimmed = m_view.m_dimmed.contains(currentBlock().blockNumber() + 1);
        const auto paint = [&](qsizetype start, qsizetype length, const QColor& colour) {
            setFormat(static_cast<int>(start), static_cast<int>(length),
                      isDimmed ? mixed(colour, theme.sunken, 0.58F) : colour);
        };
        const qsizetype closing = previousBlockState() == 1 ? text.indexOf("*/") : -2;
        const qsizetype start = closing == -1 ? text.size() : closing + 2;
        paint(0, text.size(), theme.text);
        paint(0, start, theme.muted);
        setCurrentBlockState(closing == -1 ? 1 : 0);
        for (const QRegularExpressionMatch& match : parts.globalMatch(text, start)) {
            const std::array colours{theme.muted, theme.muted, theme.machines[2], theme.machines[3], theme.accent};
            paint(match.capturedStart(), match.capturedLength(), colours[match.lastCapturedIndex() - 1]);
            setCurrentBlockState(match.lastCapturedIndex() == 2 ? 1 : 0);
        }
    }

private:
    SourceView& m_view;
};

class SourceView::Margin : public QWidget {
public:
    explicit Margin(SourceView& view) : QWidget(&view), m_view(view)
    {
        setObjectName("sourceMargin");
        setCursor(Qt::PointingHandCursor);
        setToolTip("Click to list each time that the line ran");
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.fillRect(rect(), theme.window);
        painter.setFont(m_view.font());
        painter.setRenderHint(QPainter::Antialiasing);
        m_view.forEachShownLine([&](int line, const QRectF& area, const QTextBlock&) {
            const auto remark = m_view.m_remarks.find(line);
            const double middle = area.center().y();
            painter.setPen(remark != m_view.m_remarks.end() ? (remark->second.isError ? theme.error : theme.warning)
                           : line == m_view.m_present       ? theme.text
                                                            : theme.faint);
            painter.drawText(QRectF(0, area.top(), marginWidth - 18, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(line));
            painter.setPen(Qt::NoPen);
            painter.setBrush(m_view.m_colour);
            if (m_view.m_ranNow.contains(line))
                painter.drawRect(QRectF(marginWidth - 3, area.top(), 3, area.height()));
            if (line == m_view.m_present && m_view.m_isStep)
                painter.drawPolygon(QPolygonF{
                    {marginWidth - 14, middle - 5}, {marginWidth - 5, middle}, {marginWidth - 14, middle + 5}});
        });
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        emit m_view.marginClicked(m_view.cursorForPosition({0, event->pos().y()}).blockNumber() + 1);
    }

private:
    SourceView& m_view;
};

SourceView::SourceView(const Session& session)
    : m_session(session), m_colouring(new Colouring(*this)), m_margin(new Margin(*this))
{
    setObjectName("sourceView");
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    setFocusPolicy(Qt::ClickFocus);
    setViewportMargins(marginWidth, 0, 0, 0);
    setStyleSheet("QPlainTextEdit { border: none; border-radius: 0; padding: 0; }");
    QFont code = Theme::font(Theme::Font::Figures);
    code.setFamilies({"DejaVu Sans Mono", "Consolas", "monospace"});
    setFont(code);
    setTabStopDistance(4 * QFontMetricsF(code).horizontalAdvance(' '));
    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
    session.onChange(Session::Looks, this, [this] { m_colouring->rehighlight(); });
}

void SourceView::showScript(const enforce::Script* script, const std::optional<std::set<int>>& ran,
                            std::map<int, Remark> remarks)
{
    m_dimmed = script && ran ? unrunLinesOf(*script, *ran) : std::set<int>();
    m_remarks = std::move(remarks);
    m_present = 0;
    // Qt would begin a new line at these too.
    QString text = script ? qs(script->source) : QString();
    setPlainText(text.replace(QChar::ParagraphSeparator, ' ').replace(QChar::LineSeparator, ' ').replace('\r', ' '));
}

void SourceView::mark(std::set<int> ranNow, const QColor& colour, int present, bool isStep)
{
    m_ranNow = std::move(ranNow);
    m_colour = colour;
    m_isStep = isStep;
    const int first = verticalScrollBar()->value() + 1;
    const int shown = viewport()->height() / fontMetrics().lineSpacing();
    if (std::exchange(m_present, present) != present && present > 0 &&
        (present < first + 1 || present > first + shown - 3))
        verticalScrollBar()->setValue(present - shown / 2);
    viewport()->update();
    m_margin->update();
}

QPoint SourceView::marginPointOf(int line) const
{
    return {
        marginWidth / 2,
        qRound(
            blockBoundingGeometry(document()->findBlockByNumber(line - 1)).translated(contentOffset()).center().y())};
}

void SourceView::forEachShownLine(const std::function<void(int, const QRectF&, const QTextBlock&)>& visit) const
{
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && !document()->isEmpty(); block = block.next()) {
        const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
        if (area.top() > viewport()->height())
            break;
        visit(block.blockNumber() + 1, QRectF(0, area.top(), viewport()->width(), area.height()), block);
    }
}

void SourceView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(contentsRect().left(), viewport()->y(), marginWidth, viewport()->height());
}

void SourceView::paintEvent(QPaintEvent* event)
{
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    forEachShownLine([&](int line, const QRectF& area, const QTextBlock& block) {
        if (line == m_present || m_ranNow.contains(line))
            painter.fillRect(area, line == m_present ? theme.selection : withAlpha(m_colour, 0.1F));
        if (const auto remark = m_remarks.find(line); remark != m_remarks.end() && block.layout()->lineCount() > 0) {
            const QColor colour = remark->second.isError ? theme.error : theme.warning;
            const QRectF rest =
                area.adjusted(block.layout()->lineAt(0).naturalTextRect().right() + contentOffset().x() + 24, 0, -4, 0);
            painter.fillRect(area, withAlpha(colour, 0.1F));
            painter.setPen(colour);
            painter.setFont(Theme::font(Theme::Font::Small));
            painter.drawText(
                rest, Qt::AlignVCenter | Qt::TextSingleLine,
                painter.fontMetrics().elidedText(remark->second.text, Qt::ElideRight, qRound(rest.width())));
        }
    });
    painter.end();
    QPlainTextEdit::paintEvent(event);
}

} // namespace walkerscope::ui
