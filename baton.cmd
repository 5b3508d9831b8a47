@echo off
rem Builds what is stale, then runs Baton with these arguments.
setlocal DisableDelayedExpansion

where /q node || (
  echo Building Baton needs Node.js, version 20.19 or later, on the PATH. 1>&2
  exit /b 1
)
node "%~dp0scripts\build.mjs" <nul || exit /b 1

rem Use a small heap that grows only with live data, unless the environment sets its own JVM options.
set "heap=-XX:+UseSerialGC -Xms96m"
if defined JDK_JAVA_OPTIONS set "heap="
if defined JAVA_TOOL_OPTIONS set "heap="
if defined _JAVA_OPTIONS set "heap="

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" %heap% "-Dbaton.command=%~0" -jar "%~dp0relay\target\baton.jar" %*
exit /b %ERRORLEVEL%
