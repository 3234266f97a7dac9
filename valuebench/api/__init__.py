"""The functions behind the names that `import valuebench` offers."""
