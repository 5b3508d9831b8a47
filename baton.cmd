@echo off
rem Builds what is stale, then runs Baton with these arguments.
setlocal DisableDelayedExpansion

where /q node || (
  echo Building Baton needs Node.js, version 20.19 or later, on the PATH. 1>&2
  exit /b 1
)
node "%~dp0scripts\build.mjs" <nul || exit /b 1

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" "-Dbaton.command=%~0" -jar "%~dp0relay\target\baton.jar" %*
exit /b %ERRORLEVEL%
