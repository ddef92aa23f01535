<mujoco model="inspire_left">
  <compiler angle="radian" />
  <worldbody>
    <body name="left_palm">
      <inertial pos="0.0211509 0.0111219 -0.0051436" mass="0.14143" fullinertia="8.41083e-05 7.71397e-05 0.000123218 1.33157e-06 -3.42742e-06 1.88022e-06" />
      <geom type="box" size="0.01341 0.02296 0.02717" pos="0.06054 0.02322 -0.00133" quat="0.02289 -0.74941 0.00993 0.66163" />
      <geom type="box" size="0.01915 0.02546 0.03238" pos="0.01066 0.01622 -0.00496" quat="0.05996 0.69776 0.05815 -0.71144" />
      <geom type="capsule" size="0.01569" fromto="0.07717 -0.01494 -3e-05 0.01152 -0.01325 -0.00039" />
      <geom type="capsule" size="0.02369" fromto="-0.02891 0.01003 0 -0.02892 0.0106 -0.01038" />
      <body name="left_L_thumb_proximal_base" pos="0.0239878 -0.0113466 -0.0194677" quat="0.5005253 -0.4839546 0.4994758 -0.5155446">
        <joint name="L_thumb_proximal_yaw_joint" axis="0 0 1" range="-0.1 1.3" armature="0.00533333" />
        <inertial pos="0.0048817 0.0003878 -0.00722" mass="0.0018869" fullinertia="5.5168e-08 8.2174e-08 6.7444e-08 -1.1803e-08 -4.6743e-09 -1.3521e-09" />
        <body name="left_L_thumb_proximal" pos="0.0099867 0.0098242 -0.0089" quat="0.7045709 -0.7045735 -0.0598169 0.0598167">
          <joint name="L_thumb_proximal_pitch_joint" axis="0 0 -1" range="0 0.5" armature="0.00533333" />
          <inertial pos="0.021936 -0.01279 -0.0080386" mass="0.0066101" fullinertia="1.56931e-06 1.73561e-06 2.78701e-06 7.8339e-07 8.5959e-10 1.0378e-09" />
          <geom type="capsule" size="0.0097" fromto="0.04777 -0.02291 -0.008 0.00674 0.00252 -0.008" />
          <geom type="capsule" size="0.0097" fromto="0.03605 -0.0302 -0.008 0.00317 -0.00915 -0.008" />
          <site name="left_thumb_knuckle" pos="0 0 -0.0079403" size="0.002" />
          <site name="left_thumb_bend" pos="0.0310366 -0.0243342 -0.0079403" size="0.002" />
          <body name="left_L_thumb_intermediate" pos="0.04407 -0.034553 -0.0008" quat="1 0 0 0">
            <joint name="L_thumb_intermediate_joint" axis="0 0 -1" range="0 0.8" armature="0.000208333" damping="0.0104167" />
            <inertial pos="0.0095531 0.0016282 -0.0072002" mass="0.0037844" fullinertia="3.6982e-07 3.2396e-07 4.6533e-07 9.8603e-08 -2.8173e-12 -2.8028e-12" />
            <geom type="capsule" size="0.00812" fromto="0.01717 -0.00309 -0.0072 0.00341 0.00883 -0.0072" />
            <geom type="capsule" size="0.00812" fromto="0.01813 -0.00724 -0.0072 0.001 0.00029 -0.0072" />
            <body name="left_L_thumb_distal" pos="0.020248 -0.010156 -0.0012" quat="1 0 0 0">
              <joint name="L_thumb_distal_joint" axis="0 0 -1" range="0 1.2" armature="9.25926e-05" damping="0.00462963" />
              <inertial pos="0.0092888 -0.004953 -0.0060033" mass="0.003344" fullinertia="1.3633e-07 1.4053e-07 2.00271e-07 5.67874e-08 -9.18976e-11 1.21408e-10" />
              <geom type="capsule" size="0.00735" fromto="0.01392 -0.00887 -0.00601 0.00363 -0.00066 -0.00601" />
              <site name="left_thumb_tip" pos="0.015 -0.013 -0.004" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_L_index_proximal" pos="0.0904269 -0.0252185 -4.38e-05" quat="0.5076013 0.475419 -0.5244463 0.4911962">
        <joint name="L_index_proximal_joint" axis="0 0 -1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.0012971 -0.011934 -0.0059998" mass="0.0042405" fullinertia="6.6216e-07 2.1168e-07 6.9403e-07 1.8442e-08 1.3746e-12 -1.4773e-11" />
        <geom type="capsule" size="0.00702" fromto="0.00279 -0.0291 -0.00597 0.00316 0.00298 -0.00597" />
        <geom type="capsule" size="0.00713" fromto="-0.00039 -0.02978 -0.00599 -0.00378 0.00249 -0.00599" />
        <site name="left_index_knuckle" pos="0 0 -0.0057283" size="0.002" />
        <body name="left_L_index_intermediate" pos="-0.0024229 -0.032041 -0.001" quat="1 0 0 0">
          <joint name="L_index_intermediate_joint" axis="0 0 -1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0021753 -0.019567 -0.005" mass="0.0045682" fullinertia="7.62854e-07 9.43182e-08 7.81774e-07 -8.06307e-08 3.31444e-13 -2.3869e-14" />
          <geom type="capsule" size="0.00623" fromto="0.00031 -0.03793 -0.00503 0.00341 0.00077 -0.00501" />
          <site name="left_index_tip" pos="-0.005 -0.04 -0.004" size="0.002" />
          <site name="left_index_bend" pos="0 0 -0.0047283" size="0.002" />
        </body>
      </body>
      <body name="left_L_middle_proximal" pos="0.091586 -0.0059269 -5.9e-06" quat="0.4992267 0.4842056 -0.5157938 0.5002744">
        <joint name="L_middle_proximal_joint" axis="0 0 -1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.0012971 -0.011934 -0.0059999" mass="0.0042405" fullinertia="6.6216e-07 2.1168e-07 6.9403e-07 1.8442e-08 1.2299e-12 -1.4484e-11" />
        <geom type="capsule" size="0.00696" fromto="0.0029 -0.0292 -0.00598 0.00343 0.00295 -0.00599" />
        <geom type="capsule" size="0.00714" fromto="-0.00035 -0.02983 -0.00599 -0.00355 0.00288 -0.00599" />
        <site name="left_middle_knuckle" pos="0 0 -0.0059297" size="0.002" />
        <body name="left_L_middle_intermediate" pos="-0.0024229 -0.032041 -0.001" quat="1 0 0 0">
          <joint name="L_middle_intermediate_joint" axis="0 0 -1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.001921 -0.020796 -0.0049999" mass="0.0050397" fullinertia="9.58245e-07 1.0647e-07 9.83865e-07 -1.14251e-07 -2.45436e-12 3.48978e-12" />
          <geom type="capsule" size="0.00624" fromto="-0.0002 -0.04108 -0.00501 0.00278 -0.00196 -0.00501" />
          <site name="left_middle_tip" pos="-0.005 -0.045 -0.004" size="0.002" />
          <site name="left_middle_bend" pos="0 0 -0.0049297" size="0.002" />
        </body>
      </body>
      <body name="left_L_ring_proximal" pos="0.0919834 0.0133071 7.1e-06" quat="0.4863806 0.4971079 -0.5025213 0.5136049">
        <joint name="L_ring_proximal_joint" axis="0 0 -1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.0012971 -0.011934 -0.0059999" mass="0.0042405" fullinertia="6.6216e-07 2.1168e-07 6.9403e-07 1.8442e-08 9.6052e-13 -1.4124e-11" />
        <geom type="capsule" size="0.00714" fromto="-0.00018 -0.02989 -0.006 -0.00383 0.00246 -0.006" />
        <geom type="capsule" size="0.00701" fromto="0.00289 -0.02907 -0.00597 0.00304 0.00339 -0.00612" />
        <site name="left_ring_knuckle" pos="0 0 -0.0059922" size="0.002" />
        <body name="left_L_ring_intermediate" pos="-0.0024229 -0.032041 -0.001" quat="1 0 0 0">
          <joint name="L_ring_intermediate_joint" axis="0 0 -1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0021753 -0.019567 -0.005" mass="0.0045682" fullinertia="7.62864e-07 9.4318e-08 7.81774e-07 -8.06314e-08 1.49461e-14 -6.29029e-13" />
          <geom type="capsule" size="0.00623" fromto="0.00033 -0.03797 -0.00496 0.00341 0.00069 -0.00494" />
          <site name="left_ring_tip" pos="-0.002 -0.04 -0.004" size="0.002" />
          <site name="left_ring_bend" pos="0 0 -0.0049922" size="0.002" />
        </body>
      </body>
      <body name="left_L_pinky_proximal" pos="0.0913707 0.0325356 -1.29e-05" quat="0.4732011 0.5096695 -0.4889045 0.5265834">
        <joint name="L_pinky_proximal_joint" axis="0 0 -1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.0012971 -0.011934 -0.0059999" mass="0.0042405" fullinertia="6.6216e-07 2.1168e-07 6.9403e-07 1.8442e-08 1.0279e-12 -1.4277e-11" />
        <geom type="capsule" size="0.00697" fromto="0.00278 -0.02924 -0.00595 0.00346 0.00297 -0.00603" />
        <geom type="capsule" size="0.00714" fromto="-0.00023 -0.02983 -0.00601 -0.0037 0.00278 -0.00601" />
        <site name="left_little_knuckle" pos="0 0 -0.0059804" size="0.002" />
        <site name="left_little_bend" pos="-0.0019367 -0.0256108 -0.0059804" size="0.002" />
        <body name="left_L_pinky_intermediate" pos="-0.0024229 -0.032041 -0.001" quat="1 0 0 0">
          <joint name="L_pinky_intermediate_joint" axis="0 0 -1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0024788 -0.016208 -0.0050001" mass="0.0036036" fullinertia="4.39242e-07 7.03251e-08 4.48822e-07 -4.13553e-08 1.20686e-12 2.98773e-12" />
          <geom type="capsule" size="0.00617" fromto="0.00108 -0.03061 -0.00503 0.00336 7e-05 -0.00502" />
          <site name="left_little_tip" pos="-0.002 -0.032 -0.004" size="0.002" />
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="left_palm" body2="left_L_thumb_proximal" />
    <exclude body1="left_palm" body2="left_L_index_proximal" />
    <exclude body1="left_palm" body2="left_L_middle_proximal" />
    <exclude body1="left_palm" body2="left_L_ring_proximal" />
    <exclude body1="left_palm" body2="left_L_pinky_proximal" />
  </contact>
  <equality>
    <joint joint1="L_thumb_intermediate_joint" joint2="L_thumb_proximal_pitch_joint" polycoef="0 1.6 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="L_thumb_distal_joint" joint2="L_thumb_proximal_pitch_joint" polycoef="0 2.4 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="L_index_intermediate_joint" joint2="L_index_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="L_middle_intermediate_joint" joint2="L_middle_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="L_ring_intermediate_joint" joint2="L_ring_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="L_pinky_intermediate_joint" joint2="L_pinky_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
  </equality>
  <actuator>
    <position name="L_thumb_proximal_yaw_joint" joint="L_thumb_proximal_yaw_joint" kp="3.33333" kv="0.266667" ctrlrange="-0.1 1.3" forcerange="-1 1" />
    <position name="L_thumb_proximal_pitch_joint" joint="L_thumb_proximal_pitch_joint" kp="3.33333" kv="0.266667" ctrlrange="0 0.5" forcerange="-1 1" />
    <position name="L_index_proximal_joint" joint="L_index_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="L_middle_proximal_joint" joint="L_middle_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="L_ring_proximal_joint" joint="L_ring_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="L_pinky_proximal_joint" joint="L_pinky_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
  </actuator>
</mujoco>
