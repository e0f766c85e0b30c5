# A bike shop's phone menu. Try it: swml run examples/menu.yaml --input 2 --input 4821
version: 1.0.0
sections:
  main:
    - answer: {}
    - label: menu
    - prompt:
        play: "say:Spoke and Chain. Press 1 for the shop, 2 for your repair."
    - switch:
        variable: prompt_value
        case:
          "1":
            - transfer:
                dest: shop
          "2":
            - execute:
                dest: repair
        default:
          - goto:
              label: menu
              max: 2
    - play:
        url: "say:Goodbye."
    - hangup: {}

  shop:
    - connect:
        to: "+15555550142"
        timeout: 20
    - cond:
        - when: connect_result == 'failed'
          then:
            - play:
                url: "say:Please leave a message."
            - record:
                beep: true

  repair:
    - prompt:
        play: "say:Enter your ticket number."
        max_digits: 4
    - send_sms:
        to_number: "${call.from}"
        from_number: "${call.to}"
        body: "Ticket ${prompt_value}: track it at example.com/repairs"
    - play:
        url: "say:We texted the number ending in ${call.from.slice(-4)}."
