#include "app/window/start/Installation.h"

#include <QCoreApplication>
#include <QDir>

namespace walkerscope::ui {

namespace {

QString besideProgram(const char* relativePath)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + '/' + relativePath);
}

} // namespace

QString manualFolder()
{
    return besideProgram(WALKERSCOPE_MANUAL_FOLDER);
}

QString examplesFolder()
{
    return besideProgram(WALKERSCOPE_EXAMPLES_FOLDER);
}

QString ballGameProgram()
{
    return besideProgram(WALKERSCOPE_BALL_GAME);
}

} // namespace walkerscope::ui
