@echo off
rem Runs payrequire from the caller's directory. PAYREQUIRE_PLUGINS is a class path of plug-ins.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JARS=%~dp0..\payrequire.jar"
if defined PAYREQUIRE_PLUGINS set "JARS=%JARS%;%PAYREQUIRE_PLUGINS%"

"%JAVA%" "@%~dp0..\lib\java.options" %JAVA_OPTS% -cp "%JARS%" org.payrequire.cli.Main %*
exit /b %ERRORLEVEL%
