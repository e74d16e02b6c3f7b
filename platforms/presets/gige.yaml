# Gigabit Ethernet with TCP, on one switch
network:
  technology: gige
  topology: {kind: star}
