bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
dist_bashcompletion_DATA = completion/mleval.bash
dist_zshcompletion_DATA = completion/_mleval

# bash-completion loads the file that is named as the command.
install-data-hook:
	cd '$(DESTDIR)$(bashcompletiondir)' && for name in $(bin_PROGRAMS); do \
	    rm -f $$name && $(LN_S) mleval.bash $$name || exit; done

uninstall-hook:
	for name in $(bin_PROGRAMS); do rm -f '$(DESTDIR)$(bashcompletiondir)'/$$name; done
