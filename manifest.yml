# Paste this at https://api.slack.com/apps, under Create New App > From a manifest. See docs/slack.md.
display_information:
  name: firstread
  description: Legal's first read of an NDA, in seconds.
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: firstread
    always_online: true
  slash_commands:
    - command: /nda
      description: Find an NDA, see the queue, or pause the bot
      usage_hint: find NAME | queue | pause | help
      should_escape: false
oauth_config:
  scopes:
    bot:
      - channels:history  # hear uploads in a public intake channel
      - channels:read  # see whether the intake channel is shared with another organisation
      - chat:write  # verdicts and cards
      - commands  # /nda
      - files:read  # download an upload
      - files:write  # attach the NDA, our notes and the redline
      - groups:history  # find an earlier post in Legal's channel before a retry; hear a private intake channel
      - groups:read  # see that Legal's channel is private
      - im:history  # hear uploads sent directly
      - im:read  # find uploads that were sent directly while the bot was down
      - im:write  # send a private case to each approver
      - reactions:write  # show that an upload was seen
      - usergroups:read  # approvers given as a group
      - users:read  # keep guests out of the register
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - message.channels
      - message.groups
      - message.im
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
