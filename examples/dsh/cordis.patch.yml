- insert:
    - id: waymark
      name: waymark-dsh
      config: {}
